"""The labels of Reuters articles, each set with one hidden."""

from dataclasses import replace

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.news.reuters import REUTERS_FILES, TAG_SETS, articles
from seqbench.loaders.recs.sets import FEATURES, ITEMS, set_splits
lazy from seqbench.loaders.raw import RawFiles

_JUNE, _OCTOBER = 6, 10


def read(raw: RawFiles) -> Splits:
    labelled = articles(raw).with_columns(
        time=pl.col("date").dt.epoch("s"),
        item=pl.concat_list(pl.col(name).list.eval(f"{name}:" + pl.element()) for name in TAG_SETS),
    )
    month = pl.col("date").dt.month()
    periods = {
        "train": labelled.filter(month < _JUNE),
        "dev": labelled.filter(month >= _JUNE, month < _OCTOBER),
        "test": labelled.filter(month >= _OCTOBER),
    }
    labels = labelled.select(pl.col("item").explode().unique()).with_columns(
        title=pl.col("item").str.split(":").list.last(), year=pl.lit(None, pl.Int64)
    )
    return set_splits(periods, labels)


REUTERS_LABELS = replace(
    REUTERS_FILES,
    name="reuters-labels",
    summary="Reuters articles of 1987 that have two labels or more, each with one hidden.",
    features=FEATURES,
    side_tables=ITEMS,
    read=read,
    fingerprints={
        "train": "88e30a2b3cc94b93",
        "dev": "34e9e6514e5fd5dc",
        "test": "7ed5a5b9fd111a23",
        "items": "1b37cbefd393aef4",
    },
    audited=("title",),
    notes=(
        "`train` is February to April, `dev` is June and `test` is October.",
        "The labels are the topics, places, people, organisations and exchanges. A hidden one was "
        "in use before the article's period.",
    ),
)
