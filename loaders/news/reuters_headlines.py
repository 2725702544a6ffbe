"""The articles of Reuters-21578 that have both a headline and a body."""

from dataclasses import replace
from datetime import datetime

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.news.reuters import REUTERS_FILES, articles
from seqbench.loaders.splits import hashed_ids
lazy from seqbench.loaders.raw import RawFiles

_STARTS = {"dev": datetime(1987, 4, 1), "test": datetime(1987, 4, 8)}


def read(raw: RawFiles) -> Splits:
    rows = articles(raw).filter(pl.col("title") != "", pl.col("body") != "")
    rows = rows.with_columns(id=hashed_ids(f"reuters:{n}" for n in rows["id"]), headline="title")
    date = pl.col("date")
    return {
        "train": rows.filter(date < _STARTS["dev"]),
        "dev": rows.filter(date >= _STARTS["dev"], date < _STARTS["test"]),
        "test": rows.filter(date >= _STARTS["test"]),
    }


REUTERS_HEADLINES = replace(
    REUTERS_FILES,
    name="reuters-headlines",
    summary="Reuters newswire from 1987, as headlines and their articles.",
    features={"id": "A hash of NEWID", "headline": "In capitals", "body": "A paragraph a line"},
    read=read,
    fingerprints={
        "train": "651f8dfe37c452fc",
        "dev": "811b5a68a0726de2",
        "test": "e6da0c9ef580a63c",
    },
    notes=("Train ends on 31 March, dev on 7 April, and test is all that came later.",),
    audited=("headline", "body"),
)
