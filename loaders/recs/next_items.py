"""A log of interactions, cut at two moments, as rows that each ask for a user's next item."""

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.histories import as_catalogue, banded, in_hash_order

#: The shares of the whole log that come before dev and before test.
_BEFORE_DEV, _BEFORE_TEST = 0.7, 0.8
MOST_TURNS = 8
#: `passed` holds the items that were shown and not taken since the entry before.
ENTRY = ("item", "weight", "liked", "time", "context", "passed")
FEATURES = {
    "id": "The split, the user and the turn",
    "user": "The user's number in the source",
    "turn": "Counts a user's rows in a split, from 0",
    "history": "All that came before, oldest first: `item`, `weight`, `liked`, `time`, and "
    "`context` and `passed` where the log has them",
    "time": "Of the request, in seconds since 1970",
    "context": "Of the request, such as a device, where the log has one",
    "item": "The one item that came next",
    "activity": "The length of `history`, in bands",
}


def _spread_out(events: pl.DataFrame) -> pl.DataFrame:
    """A few of each user's events at even steps. The last is one, so that none goes unshown."""
    number, count = pl.int_range(pl.len()).over("user"), pl.len().over("user")
    return events.filter((number + 1) * MOST_TURNS // count > number * MOST_TURNS // count)


def next_splits(log: pl.DataFrame, items: pl.DataFrame) -> Splits:
    """`log` has `user` and the columns of `ENTRY`."""
    log = in_hash_order(log, "user", "time").with_columns(at=pl.int_range(pl.len()).over("user"))
    times, time = log["time"].sort(), pl.col("time")
    dev_from, test_from = (times[int(share * len(times))] for share in (_BEFORE_DEV, _BEFORE_TEST))
    events = log.with_columns(first_met=time.min().over("item")).filter(pl.col("at") > 0)
    # No model that learns from interactions could list an item that nobody has had yet.
    asked = {
        "train": events.filter(time < dev_from).unique("user", keep="last", maintain_order=True),
        "dev": events.filter(time >= dev_from, time < test_from, pl.col("first_met") < dev_from),
        "test": events.filter(time >= test_from, pl.col("first_met") < test_from),
    }
    logs = log.group_by("user").agg(log=pl.struct(ENTRY))
    return {
        split: _spread_out(rows)
        .with_columns(turn=pl.int_range(pl.len()).over("user"))
        .join(logs, "user", maintain_order="left")
        .with_columns(
            id=pl.format(split + "-{}-{}", "user", "turn"),
            history=pl.col("log").list.head("at"),
            item=pl.concat_list("item"),
            activity=banded(pl.col("at")),
        )
        .select(*FEATURES)
        for split, rows in asked.items()
    } | {"items": as_catalogue(items)}
