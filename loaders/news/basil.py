"""BASIL: 100 events, each as three outlets reported it."""

import json

import polars as pl

from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.splits import stable_hash, with_folds
lazy from seqbench.loaders.raw import RawFiles, expecting

_FOLDS = 5


def _article(name: str, content: bytes) -> dict[str, str]:
    with expecting(name, "an article of BASIL"):
        fields = json.loads(content)
        text = "\n".join([fields["title"], *map(" ".join, fields["body-paragraphs"])])
        event, outlet = fields["triplet-uuid"].strip(), fields["source"].lower()
    return {"id": stable_hash(name)[:10], "text": text, "event": event, "outlet": outlet}


def read(raw: RawFiles) -> Splits:
    files = raw.matching(r"articles/(?:\d{4}/)?[\w-]+_[1-3]\.json", "articles/2010/EVENT_1.json")
    rows = pl.DataFrame([_article(name, content) for name, content in files.items()]).sort("id")
    reports = pl.col("id").over("event", mapping_strategy="join")
    rows = rows.with_columns(key="id", item=reports.list.set_difference(pl.concat_list("id")))
    return {
        "test": with_folds(rows.with_columns(pl.col("item").list.sort()), "event", _FOLDS),
        "items": rows.select("text", item="id"),
    }


BASIL = Loader(
    name="basil",
    version="1.0.0",
    summary="100 events of 2010 to 2019, as the New York Times, Fox News and HuffPost told them.",
    homepage="https://github.com/launchnlp/BASIL",
    licence="None is stated. The text belongs to the publishers.",
    may_redistribute=False,
    citation="Fan, White, Sharma, Su, Choubey, Huang and Wang (2019). In Plain Sight: Media Bias "
    "Through the Lens of Factual Reporting. EMNLP.",
    downloads=(repository_archive("launchnlp/BASIL", "4fdbc4f68d5ddae648990063cb6dd11424d96222"),),
    features={
        "id": "A hash of the file's name",
        "key": "The same, as the article's name in the catalogue",
        "text": "The headline, then the body with a paragraph a line",
        "item": "The two other reports of its event",
        "event": "The event's id in the source",
        "outlet": "nyt, fox or hpo",
        "fold": "From 0 to 4, by a hash of the event",
    },
    side_tables={"items": {"item": "An article's key", "text": "Its text"}},
    read=read,
    fingerprints={"test": "0d96c5a3b9f11385", "items": "2fd31f87bc0337c0"},
    notes=("Dates, URLs, main events and main entities give the event away, and are left out.",),
)
