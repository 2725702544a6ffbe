"""The Multi-Domain Sentiment Dataset."""

import re

import polars as pl

from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.reading.texts import decoded
from seqbench.loaders.splits import hashed_ids
lazy from seqbench.loaders.raw import RawFiles

_DOMAINS = ("books", "dvd", "electronics", "kitchen")


def _reviews(raw: RawFiles, fold: int, label: str) -> pl.DataFrame:
    name = f"{_DOMAINS[fold]}/{label}.review"
    (content,) = raw.matching(rf"{_DOMAINS[fold]}[^/]*/{label}\.review", name).values()
    # The files only look like XML: no parser takes their bare ampersands and control bytes.
    records = pl.DataFrame({"record": re.split(r"(?m)^<review>\r?$", decoded(name, content))[1:]})

    def field(tag: str) -> pl.Expr:
        return pl.col("record").str.extract(rf"(?s)<{tag}>(.*?)</{tag}>").str.strip_chars()

    return records.select(
        hashed_ids(f"{name}:{number}" for number in range(len(records))),
        domain=pl.lit(_DOMAINS[fold]),
        fold=fold,
        text=field("review_text").str.replace_all("\x1a", " "),
        title=field("title"),
        stars=field("rating").cast(pl.Float64).cast(pl.Int64),
        label=pl.lit(label),
    )


def read(raw: RawFiles) -> Splits:
    folds, labels = range(len(_DOMAINS)), ("negative", "positive")
    return {
        "test": pl.concat(_reviews(raw, f, label) for f in folds for label in labels).sort("id")
    }


AMAZON = Loader(
    name="amazon-multi-domain-sentiment",
    version="1.0.0",
    summary="8,000 reviews of books, DVDs, electronics and kitchen goods, labelled by their stars.",
    homepage="https://www.cs.jhu.edu/~mdredze/datasets/sentiment/",
    licence="None is stated.",
    may_redistribute=False,
    citation="Blitzer, Dredze and Pereira (2007). Biographies, Bollywood, Boom-boxes and Blenders: "
    "Domain Adaptation for Sentiment Classification. ACL.",
    downloads=(
        repository_archive(
            "lorenzoritter/domainadaption", "f35a75418ea0ecf75dd85237bfcf68c224533747"
        ),
    ),
    features={
        "id": "A hash of the review's place in the raw files",
        "domain": "The kind of product",
        "fold": "The domain's number",
        "text": "The review",
        "title": "Its title, which often gives the label away",
        "stars": "1 or 2 for a negative review, 4 or 5 for a positive",
        "label": "negative or positive",
    },
    read=read,
    fingerprints={"test": "1194648aa7d1f8be"},
    notes=("There is no official split. Some texts repeat within a domain, and none across.",),
    audited=("text",),
)
