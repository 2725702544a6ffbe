"""Users' tables of items, a row an item or a list a cell, gathered into a row for each id."""

from dataclasses import replace

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Keys, run_starts
from seqbench.benchmarks.item_lists import distinct_items
from seqbench.benchmarks.kinds import values as cells
from seqbench.benchmarks.kinds.columns import SCORE
from seqbench.benchmarks.kinds.quoted_texts import list_entries
from seqbench.core.errors import InputError
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text, number
from seqbench.core.tables.table import LINE, SURPLUS, Table

MAX_ITEMS = 100
LIST_ID = Column(
    "id", ("id", r"(user|query|q|session|list|topic)_?id|uid|user|query", "session|topic")
)
_THING = "(item|doc|document|movie|track|artist|venue|product|article)"
ITEM = Column("item", (r"items?(_?ids?)?|iid", rf"{_THING}s?(_?ids?)?|docno", "recommendations?"))
GRADE = Column("grade", ("grades?", "rel|relevance|relevant|gain", "label"), required=False)
GOLD_LAYOUT = Layout(
    (
        LIST_ID,
        ITEM,
        GRADE,
        Column("group", ("groups?", "group_?id"), required=False),
    ),
    (("id", "item"), ("id", "(0|Q0)", "item", "grade")),
    wary=True,
    by_item="grade",
)
PREDICTION_LAYOUT = Layout(
    (
        LIST_ID,
        ITEM,
        Column("score", SCORE.spellings, required=False),
        Column("rank", ("rank", "position"), required=False),
    ),
    (("id", "item", "score"), ("id", "(0|Q0)", "item", "(.*)", "score", "(.*)")),
    by_item="score",
)


def with_composed_items(rows: pl.DataFrame) -> pl.DataFrame:
    """macOS stores an accent apart from its letter, and a mismatch here would only look a miss."""
    item = rows["item"]
    others = distinct_items(item.filter(item.str.len_bytes() != item.str.len_chars()))
    is_composed = others.str.normalize("NFC").equals(others)
    return rows if is_composed else rows.with_columns(item.str.normalize("NFC"))


def _with_lists_decoded(table: Table) -> Table:
    """A text file holds a list as JSON, or as Python prints it."""
    first = replace(table, rows=table.rows.head(1))
    texts = [n for n in ("item", "score", "grade") if table.schema.get(n) == pl.String]
    is_list = pl.col(texts).str.contains(r"^\[.*\]$").fill_null(False).all()
    if not texts or not any(first.collect(is_list).row(0)):
        return table
    for name, holds_lists in table.collect(is_list).row(0, named=True).items():
        if holds_lists:
            holds_pairs = table.collect(pl.col(name).str.contains(r"^\[\s*(\w[\w.]*\(|[\[({])"))[
                name
            ]
            advice = "Give each item a row, with the columns id, item and score."
            table.refuse(holds_pairs, "whose list does not hold plain values", advice, name)
            table = table.with_columns(list_entries(pl.col(name), r"[^,\[\]\s]+"))
    return table


def row_an_item(table: Table) -> Table:
    table = _with_lists_decoded(table)
    nested = [n for n, dtype in table.schema.items() if isinstance(dtype, pl.List | pl.Array)]
    if "item" not in nested:
        return table
    if isinstance(entry := table.schema["item"], pl.List) and isinstance(entry.inner, pl.Struct):
        return replace(table, rows=table.rows.explode("item", empty_as_null=True).unnest("item"))
    listed = [name for name in nested if name in ("item", "score", "grade", "rank")]
    rows = table.rows.with_columns(
        pl.col(name).arr.to_list() for name in listed if isinstance(table.schema[name], pl.Array)
    )
    if listed == ["item"]:  # the order within a cell is the order of the list
        rows = rows.with_columns(rank=pl.int_ranges(pl.col("item").list.len()))
        listed.append("rank")
    rows = rows.explode(listed, empty_as_null=True)
    return replace(table, rows=rows)


def _weights(table: Table, is_gold: bool) -> pl.Expr:
    """The grade of a gold item, or the score of a predicted one."""
    if is_gold:
        return number(table, "grade") if "grade" in table.schema else pl.lit(1.0).alias("grade")
    if not table.schema.keys() & {"score", "rank"}:
        raise InputError(
            f"{table.name} has no column named 'score' or 'rank'. The order of rows does not count."
        )
    return number(table, "score" if "score" in table.schema else "rank")


def _refuse_repeats(table: Table, rows: pl.DataFrame, ids: Keys) -> None:
    pairs = ids ^ rows["item"].hash(1).to_numpy()
    pairs.sort()
    if not run_starts(pairs).all():
        repeated = rows.select(~pl.struct("id", "item").is_first_distinct()).to_series()
        table.refuse(repeated, "whose item its id already has", "List each item once.", "item")


def _by_id(rows: pl.DataFrame, entries: pl.Series, ids: Keys) -> pl.DataFrame:
    """An id's rows are mostly adjacent, and then its list is a slice that needs no copy."""
    starts = np.flatnonzero(is_first := run_starts(ids))
    if not run_starts(np.sort(ids[starts])).all():
        grouped = rows.with_columns(entries).group_by("id", maintain_order=True)
        return grouped.agg(pl.exclude("item").first(), "item")
    lengths = np.diff(starts, append=len(rows))
    if lengths.min() == lengths.max():
        lists = entries.reshape((-1, int(lengths[0]))).arr.to_list()
    else:
        runs = pl.Series("_run", np.arange(len(starts), dtype=np.uint32).repeat(lengths))
        grouped = pl.DataFrame([runs.set_sorted(), entries]).group_by("_run", maintain_order=True)
        lists = grouped.agg("item")["item"]
    return rows.filter(is_first).with_columns(lists)


def gathered(table: Table, is_gold: bool) -> Table:
    """`item` becomes a list, of `item` and `grade` in gold and of `item` and `score` otherwise."""
    held = table.collect(pl.exclude(SURPLUS))
    table = row_an_item(replace(table, rows=held.lazy()))
    weight = _weights(table, is_gold)
    others = [n for n in table.schema if n not in ("id", "item", "score", "rank", "grade")]
    rows = table.collect(as_text(table, "id"), as_text(table, "item"), weight, *others)
    rows = with_composed_items(rows)
    table.refuse(rows["id"].is_null(), "with no id", "Fill it in.", "item")
    source, name = rows.columns[2], "grade" if is_gold else "score"
    blank = rows["item"].is_null()
    if is_gold:
        table.refuse(blank, "with no item", "Fill it in, or remove the row.")
    else:  # a row with neither item nor score is the way to give an id an empty list
        table.refuse(blank & rows[source].is_not_null(), "with no item", "Fill it in.", source)
    weights = cells.scores(table, rows[source], excused=blank)
    ids = rows["id"].hash(0).to_numpy()
    _refuse_repeats(table, rows, ids)
    for column in (column for column in others if column != LINE):
        differs = rows.select(pl.col(column).n_unique().over("id") > 1).to_series()
        table.refuse(differs, f"whose id has several values of {column}", "Keep one.", column)
    weights = -weights if source == "rank" else weights
    entries = pl.DataFrame({"item": rows["item"].rechunk(), name: weights}).to_struct("item")
    lists = _by_id(rows["id", *others], entries, ids)
    result = Table(table.name, lists.lazy(), table.place)
    if not is_gold:
        result.refuse(
            lists["item"].list.len() > MAX_ITEMS,
            f"whose id has over {MAX_ITEMS} items",
            f"Keep the top {MAX_ITEMS} of each.",
        )
    return result
