"""The Large Movie Review Dataset."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.reading.texts import SENTIMENT_FEATURES, decoded, text_splits
from seqbench.loaders.splits import hashed_ids, hold_out
lazy from seqbench.loaders.raw import RawFiles

_DEV_SHARE = 0.1


def _reviews(raw: RawFiles, split: str, label: str) -> pl.DataFrame:
    folder = f"{split}/{label[:3]}"
    files = raw.matching(rf"{folder}/\d+_\d+\.txt", f"{folder}/0_9.txt")
    texts = pl.Series([decoded(name, content) for name, content in files.items()])
    return pl.DataFrame(
        {
            "id": hashed_ids(f"{folder}/{name}" for name in files),
            "text": texts.str.replace_all("<br />", "\n", literal=True),
            "label": label,
            "stars": [int(name.removesuffix(".txt").partition("_")[2]) for name in files],
        }
    )


def read(raw: RawFiles) -> Splits:
    def official(split: str) -> pl.DataFrame:
        return pl.concat(_reviews(raw, split, label) for label in ("negative", "positive"))

    return text_splits(*hold_out(official("train"), "text", _DEV_SHARE), official("test"))


IMDB = Loader(
    name="imdb",
    version="1.0.0",
    summary="50,000 film reviews from IMDb, labelled by their writers' own stars.",
    homepage="https://ai.stanford.edu/~amaas/data/sentiment/",
    licence="None is stated.",
    may_redistribute=False,
    citation="Maas, Daly, Pham, Huang, Ng and Potts (2011). Learning Word Vectors for Sentiment "
    "Analysis. ACL.",
    downloads=(
        Download(
            "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz",
            "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe",
        ),
    ),
    features=SENTIMENT_FEATURES | {"stars": "up to 4 for a negative review, from 7 for a positive"},
    read=read,
    fingerprints={
        "train": "eaa5430f9a22d5b8",
        "dev": "c55d77a66bb7308a",
        "test": "fc87b08933b97617",
    },
    notes=(
        "Test is the official split. Dev is a tenth of the official training reviews, chosen by a "
        "hash of their text. HTML line breaks have become line breaks.",
    ),
    audited=("text",),
)
