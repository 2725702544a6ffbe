"""A task file's `interactions` into splits, cut in the way of the task that is its base."""

from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks import logs
from seqbench.benchmarks.kinds.list_tables import with_composed_items
from seqbench.benchmarks.protocols import protocol_of
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed
from seqbench.core.progress import say
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.reader import read_table
from seqbench.loaders.gaze.lab.cells import Cells
from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.cold_start import cold_start_splits
from seqbench.loaders.recs.histories import history_splits
from seqbench.loaders.recs.next_items import next_splits
from seqbench.loaders.recs.sets import set_splits

_BASES = (
    *("recs/movielens-next", "recs/movielens-100k"),
    *("recs/douban-cold-start", "papers/vispub-citations"),
)
#: The shares of the documents that come before dev and before test, as near as their times allow.
_BEFORE_DEV, _BEFORE_TEST = 0.8, 0.9
_CATALOGUE = Layout(
    (
        Column("item", (*logs.ITEM, "id")),
        Column("title", ("title", "name"), required=False),
        Column("genres", ("genres?", "categor(y|ies)"), required=False),
        Column("year", required=False),
    )
)


def _catalogue(met: pl.Series, path: Path | None) -> pl.DataFrame:
    items = met.drop_nulls().unique().sort().to_frame("item")
    if path is None:
        return items
    cells = Cells(read_table(path, _CATALOGUE))
    about = with_composed_items(cells.frame(("item", "title"), ("year",)))
    if "genres" in cells:
        genres = cells.table.collect("genres")["genres"]
        genres = logs.listed_in_cells(genres) if genres.dtype == pl.String else genres
        about = about.with_columns(genres.cast(pl.List(pl.String)).list.drop_nulls())
    cells.table.refuse(
        ~about["item"].is_first_distinct(), "with a repeated item", "Keep one.", "item"
    )
    if not about["item"].is_in(items["item"].implode()).any():
        raise InputError(f"{path} has none of the log's items, such as {listed(items['item'], 3)}.")
    found = items.join(about, "item", "left", maintain_order="left")
    return found.with_columns(pl.col("^genres$").fill_null([]))


def _periods(documents: pl.DataFrame, path: Path) -> Splits:
    times, time = documents["time"].sort(), pl.col("time")
    distinct = times.unique(maintain_order=True)
    if len(distinct) < 3:
        raise InputError(f"{path} is split by time, and so needs three different times at least.")
    test_from = max(times[int(_BEFORE_TEST * len(times))], distinct[2])
    dev_from = max(times[int(_BEFORE_DEV * len(times))], distinct[1])
    dev_from = min(dev_from, distinct.filter(distinct < test_from)[-1])
    return {
        "train": documents.filter(time < dev_from),
        "dev": documents.filter(time >= dev_from, time < test_from),
        "test": documents.filter(time >= test_from),
    }


def _cut(task: Task, path: Path, items: Path | None) -> tuple[Splits, dict[str, Any]]:
    protocol, headers = protocol_of(task), task.declaration["columns"]
    if protocol == "sets":
        documents = logs.read_sets(path, headers, "id", "item", "time", *headers).sort("id")
        return set_splits(
            _periods(documents, path), _catalogue(documents["item"].explode(), items)
        ), {}
    needed = logs.NEEDED.get(protocol, ())
    log = logs.read_log(path, headers, *needed, *(name for name in headers if name != "domain"))
    liked_from = task.declaration.get("liked_from", log["rating"].median())
    if liked_from is not None and "liked_from" not in task.declaration:
        say(f"Ratings from the median, {liked_from:g}, up are likes. Set liked_from to change it.")
    found, log = (
        {} if liked_from is None else {"liked_from": liked_from},
        logs.rated(log, liked_from or 0),
    )
    if protocol == "cold-start":
        if items:
            raise InputError(f"A cold-start task reads no items. Take that key out of {task.file}.")
        return cold_start_splits(log.filter("liked")), found
    catalogue = _catalogue(log["item"], items)
    if protocol == "next":
        return next_splits(log, catalogue), found
    splits = history_splits(log, catalogue)
    return {n: rows for n, rows in splits.items() if n != "items" or "genres" in catalogue}, found


def log_splits(task: Task, path: Path, items: Path | None = None) -> tuple[Splits, dict[str, Any]]:
    """Also the keys that the task file left to the data."""
    if protocol_of(task) is None:
        raise InputError(f"{task.file} has interactions, so its base is one of {listed(_BASES)}.")
    if unused := task.declaration["columns"].keys() - set(logs.COLUMNS):
        known = listed(dict.fromkeys(logs.COLUMNS))
        raise InputError(f"{task.file} has {listed(unused)} in [columns]. It reads {known}.")
    splits, found = _cut(task, path, items)
    if empty := [name for name, rows in splits.items() if rows.is_empty()]:
        raise InputError(
            f"{path} gives no rows for {listed(empty)}. Each period needs users or documents with "
            "two items or more, of which some were met in an earlier period."
        )
    return splits, found
