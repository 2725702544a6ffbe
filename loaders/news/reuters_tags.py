"""The ModApte split of Reuters-21578, with the tags of all five sets."""

from dataclasses import replace
from datetime import datetime

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.news.reuters import REUTERS_FILES, TAG_SETS, articles
from seqbench.loaders.reading.texts import text_splits
from seqbench.loaders.splits import hashed_ids
lazy from seqbench.loaders.raw import RawFiles

_DEV_START = datetime(1987, 4, 1)


def tagged(every: pl.DataFrame) -> pl.DataFrame:
    """ModApte's articles that have a tag, with `split`, `text` and `tags`."""
    is_dev = (pl.col("modapte") == "train") & (pl.col("date") >= _DEV_START)
    return every.with_columns(
        id=hashed_ids(f"reuters:{number}" for number in every["id"]),
        split=pl.when(is_dev).then(pl.lit("dev")).otherwise("modapte"),
        text=pl.format("{}\n{}", "title", "body").str.strip_chars(),
        tags=pl.concat_list(TAG_SETS).list.unique().list.sort(),
    ).filter(pl.col("split").is_not_null(), pl.col("tags").list.len() > 0, pl.col("text") != "")


def read(raw: RawFiles) -> Splits:
    every = articles(raw)
    count = pl.col("tags").list.len()
    rows = tagged(every).with_columns(
        item="tags",
        tag_count=pl.when(count < 4).then(count.cast(pl.String)).otherwise(pl.lit("over 3")),
    )
    catalogue = pl.concat(
        every.select(item=pl.col(name).explode(), set=pl.lit(name)) for name in TAG_SETS
    )
    items = catalogue.drop_nulls().unique("item", keep="first").sort("item")
    splits = text_splits(*(rows.filter(split=name) for name in ("train", "dev", "test")))
    return splits | {"items": items}


REUTERS_TAGS = replace(
    REUTERS_FILES,
    name="reuters-tags",
    summary="Reuters newswire from 1987 with its topics, places, people, organisations and "
    "exchanges.",
    features={
        "id": "A hash of NEWID",
        "text": "The headline, then the body with a paragraph a line",
        "item": "Its tags, of all five sets",
        "tag_count": "How many those are",
        "in_train": "Whether train holds the same letters and digits",
    },
    side_tables={"items": {"item": "A tag", "set": "Which of the five sets it is in"}},
    read=read,
    fingerprints={
        "train": "e0275bfa56ee588a",
        "dev": "95788d980be0cd20",
        "test": "80afc447ce05a818",
        "items": "45061b9ffbdabfc8",
    },
    notes=(
        "The split is ModApte's, less the articles with no tag or no text. Dev is its training "
        "articles from 1 April on.",
    ),
    audited=("text",),
)
