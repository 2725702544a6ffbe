"""A user's log of interactions, or their documents' sets of items, read as a task asks for it."""

import re
from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from seqbench.benchmarks.kinds import list_tables
from seqbench.benchmarks.protocols import Protocol
from seqbench.benchmarks.times import seconds
from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.core.tables.layout import Column, Layout, snake_case
from seqbench.core.tables.reader import Source, read_table
from seqbench.loaders.gaze.lab.cells import Cells
from seqbench.loaders.recs.histories import in_hash_order

TIME = ("time|time_?stamp", "date|date_?time|ts|created_at|published", "year")
ITEM = (*list_tables.ITEM.spellings[:2], "(film|book|song|album)s?(_?ids?)?")
_OF_LOGS = {
    "user": (r"user(_?id)?|uid", r"(customer|reader|member|visitor|session)(_?id)?", "id"),
    "item": ITEM,
    "time": TIME[:2],
    "rating": ("ratings?", "stars"),
    "taken": ("taken", "click(ed)?"),
    "context": ("context", "device"),
    "domain": ("domain",),
}
_OF_SETS = {
    "id": ("id", r"(doc|document|paper|article)_?id|doi"),
    "item": ("items?(_?ids?)?", "references?|citations?|labels?|tags?|keywords?"),
    "time": TIME,
    "title": ("title", "headline"),
}
#: A spreadsheet counts days from 1900, with the time of day as their fraction.
_SERIAL_OF_1970, _SERIAL_DAYS = 25_569, (25_569, 80_000)
_YES_AND_NO = {
    **dict.fromkeys(("1", "1.0", "true", "yes", "y"), True),
    **dict.fromkeys(("0", "0.0", "false", "no", "n"), False),
}
#: By protocol: the columns that a log needs besides the user and the item.
NEEDED: dict[Protocol | None, tuple[str, ...]] = {"next": ("time",), "cold-start": ("domain",)}
COLUMNS = (*_OF_LOGS, *_OF_SETS)


def _cells(
    source: Source,
    spellings: Mapping[str, tuple[str, ...]],
    required: tuple[str, ...],
    headers: Mapping[str, str],
) -> Cells:
    """The task file's name for a column comes before the usual ones."""
    columns = (
        Column(name, (re.escape(snake_case(headers.get(name, name))), *usual), name in required)
        for name, usual in spellings.items()
    )
    return Cells(read_table(source, Layout(tuple(columns)), "The log"))


def _texts(cells: Cells, name: str, needed: bool = False) -> pl.Series:
    if name not in cells:
        return pl.repeat(None, cells.height, dtype=pl.String, eager=True).alias(name)
    texts = cells.text(name).str.normalize("NFC")
    cells.table.refuse(texts.is_null() & needed, f"with a blank {name}", "Fill it in.", name)
    return texts


def _times(cells: Cells) -> pl.Series:
    if "time" not in cells:
        return _texts(cells, "time").cast(pl.Float64)
    times = seconds(cells, rough=True)
    is_serial = times.is_between(*_SERIAL_DAYS).all() and (times % 1 > 0).any()
    return ((times - _SERIAL_OF_1970) * 86_400).round() if is_serial else times


def _taken(cells: Cells) -> pl.Series:
    if "taken" not in cells:
        return pl.repeat(True, cells.height, eager=True).alias("taken")
    taken = cells.text("taken").str.to_lowercase().replace_strict(_YES_AND_NO, default=None)
    cells.table.refuse(taken.is_null(), "whose taken is not 0 or 1", "Write 0 or 1.", "taken")
    return taken


def _items(cells: Cells, by_domain: bool) -> pl.Series:
    items = _texts(cells, "item", needed=True)
    if not by_domain:
        return items
    domains = _texts(cells, "domain", needed=True).str.to_lowercase()
    cells.table.refuse(domains.str.contains(":"), "with a colon in its domain", "Rename it.")
    return (domains + ":" + items).alias("item")


def read_log(source: Source, headers: Mapping[str, str], *required: str) -> pl.DataFrame:
    """What each user took, in order: `user`, `item`, `rating`, `time`, `context` and `passed`.

    A user's repeats of an item are left out. If `domain` is required, it starts an item's name.
    """
    cells = _cells(source, _OF_LOGS, ("user", "item", *required), headers)
    ratings = cells.numbers("rating") if "rating" in cells else _texts(cells, "rating")
    log = pl.DataFrame(
        [
            *(_texts(cells, "user", needed=True), _items(cells, "domain" in required)),
            *(_times(cells), ratings.cast(pl.Float64), _taken(cells)),
            _texts(cells, "context").str.to_lowercase(),
        ]
    ).sort("rating", "context")  # so that the order of the file's rows decides nothing
    taken = pl.col("taken")
    steps = (
        in_hash_order(log, "user", "time", "taken")
        .with_columns(step=(taken.cum_sum() - taken).over("user"))
        .with_columns(repeats=taken & ~pl.struct("user", "item", "taken").is_first_distinct())
    )
    if repeats := steps["repeats"].sum():
        say(f"Only a user's first interaction with an item counts. Left out: {repeats:,}.")
    passed = (
        steps.filter(~taken).group_by("user", "step").agg(passed=pl.col("item").unique().sort())
    )
    return (
        steps.filter(taken, ~pl.col("repeats"))
        .join(passed, ["user", "step"], "left", maintain_order="left")
        .with_columns(
            passed=pl.col("passed")
            .fill_null([])
            .list.set_difference(pl.concat_list("item"))
            .list.sort()
        )
        .drop("taken", "step", "repeats")
    )


def rated(log: pl.DataFrame, liked_from: float) -> pl.DataFrame:
    """With `weight` and `liked`. What was taken and not rated is liked."""
    return log.with_columns(weight="rating", liked=(pl.col("rating") >= liked_from).fill_null(True))


def listed_in_cells(texts: pl.Series) -> pl.Series:
    """Cells such as `a; b`, split at the first of these marks that any of them has."""
    mark = next((mark for mark in ";|," if texts.str.contains(mark, literal=True).any()), ";")
    return texts.str.split(mark).list.eval(pl.element().str.strip_chars().replace("", None))


def read_sets(source: Source, headers: Mapping[str, str], *required: str) -> pl.DataFrame:
    """A row a document: `id`, `time`, `title` and a list of `item`.

    The table has a row for each item of a document, or a list of them in one cell.
    """
    table = _cells(source, _OF_SETS, required, headers).table
    if not table.schema.keys() & {"item", "title"}:
        raise InputError(f"{table.name} has no column named 'item' or 'title'.")
    numbered = (
        replace(table, rows=table.rows.with_row_index("id", 1))
        if "id" not in table.schema
        else table
    )
    cells = Cells(list_tables.row_an_item(numbered))
    ids, items = _texts(cells, "id", needed=True), _texts(cells, "item")
    is_a_list_a_cell = ids.is_unique().all() and cells.height == len(table.collect(pl.first()))
    lists = listed_in_cells(items) if is_a_list_a_cell else items.reshape((-1, 1)).arr.to_list()
    return (
        pl.DataFrame([ids, _times(cells), _texts(cells, "title"), lists])
        .group_by("id", maintain_order=True)
        .agg(pl.col("time", "title").min(), pl.col("item").explode().drop_nulls().unique().sort())
    )
