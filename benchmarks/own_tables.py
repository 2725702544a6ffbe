"""Reads one of a user's tables, as their task file describes it."""

import re
from pathlib import Path
from typing import cast

import polars as pl

from seqbench.benchmarks.kinds import list_tables
from seqbench.benchmarks.kinds import values as cells
from seqbench.benchmarks.kinds.columns import GOLD_LABEL, GOLD_SKIPS, QUERY
from seqbench.benchmarks.kinds.kind import group_codes
from seqbench.benchmarks.kinds.sentence_lists import sentence_lists
from seqbench.benchmarks.kinds.skips import Skips
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError, listed
from seqbench.core.progress import say
from seqbench.core.tables.layout import Column, Layout, snake_case
from seqbench.core.tables.numbers import as_text, number
from seqbench.core.tables.reader import read_table
from seqbench.core.tables.table import Table
from seqbench.loaders.splits import SPLIT_NAMES

#: Stands for the split of a table that holds them all.
WHOLE = ""
SPLIT = "split"
_UNSEEN = (["\r\n", "\u00a0"], ["\n", " "])
#: Other names for a column, which count where a table has none of our own name.
_SPELLINGS = {
    "id": (r"(example|sample|row)_?id|uid|guid",),
    "label": GOLD_LABEL.spellings,
    "skips": GOLD_SKIPS.spellings,
    "item": list_tables.ITEM.spellings,
    "grade": list_tables.GRADE.spellings,
    "group": QUERY.spellings,
}


def split_unit(task: Task) -> str | None:
    """The column whose rows stay in one split."""
    ranked_group = task.group if task.kind.name == "ranking" else None
    domain = "domain" if task.folds == "domain" else None
    return task.declaration.get("split_by") or task.unit_column or ranked_group or domain


def named_columns(task: Task) -> list[str]:
    names = [*task.inputs, task.unit_column, split_unit(task), *task.slices]
    return [name for name in dict.fromkeys(names) if name and name != FOLD]


def _layout(task: Task, is_whole: bool) -> Layout:
    headers, target = task.declaration.get("columns", {}), task.kind.target
    is_lists = task.kind.name == "lists"
    required = [*named_columns(task), target, *["id"] * is_lists]
    optional = ["id", *[FOLD if task.cross_validated else SPLIT] * is_whole, *["grade"] * is_lists]
    names = list(dict.fromkeys(required + optional))
    if unused := headers.keys() - set(names):
        raise InputError(
            f"{task.file} has {listed(unused)} in [columns]. It reads {listed(names)}."
        )
    spelled = {name: snake_case(headers.get(name, name)) for name in names}
    for name, header in spelled.items():
        if twins := [other for other in names if other != name and spelled[other] == header]:
            raise InputError(f"{task.file} reads one column as {listed([name, *twins])}.")
    usual = _SPELLINGS | ({"id": list_tables.LIST_ID.spellings} if is_lists else {})
    return Layout(
        tuple(
            Column(
                name,
                (name, *usual[name])
                if name in usual and name not in headers
                else (re.escape(spelled[name]),),
                required=name in required or name in headers,
            )
            for name in names
        )
    )


def _numbers(table: Table, name: str) -> pl.Series:
    quick, blank = table.collect(number(table, name), as_text(table, name).is_null().alias("_"))
    return pl.Series(name, cells.scores(table, quick, excused=blank), nan_to_null=True)


def _stored_type(dtype: pl.DataType, where: str) -> pl.DataType:
    """The nearest type, at any depth, that a dataset can hold and fingerprint."""
    if isinstance(dtype, pl.List | pl.Array):
        return pl.List(_stored_type(cast(pl.DataType, dtype.inner), where))
    if isinstance(dtype, pl.Struct):
        types = pl.Schema(dtype.to_schema())
        return pl.Struct({name: _stored_type(inner, where) for name, inner in types.items()})
    if dtype in (pl.Binary, pl.Object, pl.Int128, pl.UInt128):
        raise InputError(f"{where} holds {dtype} values. Inputs are text, numbers and lists.")
    if dtype.is_decimal():
        return pl.Float64()
    return pl.String() if dtype in (pl.Categorical, pl.Enum) else dtype


def _value(task: Task, table: Table, name: str) -> pl.Expr:
    """Text stays text unless it is listed under `numbers`. Parquet's types are kept."""
    dtype = table.schema[name]
    is_free = name in task.inputs and name not in (task.group, task.unit_column, split_unit(task))
    if name == "sentences" and task.kind.name == "extracts":
        return sentence_lists(table, name)
    if is_free and (dtype.is_integer() or dtype.is_float() or dtype.is_nested()):
        return pl.col(name).cast(_stored_type(dtype, f"The {name} column of {table.name}"))
    text = as_text(table, name)
    # What an editor changes unseen must not change a row's hash, and so its split.
    return text if name == "id" else text.str.normalize().str.replace_many(*_UNSEEN)


def _answers(task: Task, table: Table) -> pl.Series:
    target, positive = task.kind.target, task.declaration.get("positive")
    if task.kind.name == "lists":
        lists = table.collect(target)[target]
        if lists.explode().struct["grade"].n_unique() > 1:
            return lists.list.eval(pl.element().sort_by(pl.element().struct["item"]))
        return lists.list.eval(pl.element().struct["item"]).list.sort()
    if task.kind.name == "skips":
        skips = Skips(table, table.collect(*Skips.gold_values(table)), task.rules)
        return skips.spelled(skips.gold)
    texts = table.collect(as_text(table, target))[target]
    table.refuse(texts.is_null(), f"with a blank {target}", "Fill it in, or remove the row.")
    if task.kind.name == "extracts":
        return texts
    if (texts == "-1").all():
        raise InputError(
            f"Every label in {table.name} is -1, which means withheld. Under [files], name a file "
            "that has labels as the test split."
        )
    if task.kind.name == "labels" or positive is not None:
        return texts
    try:
        quick = table.collect(number(table, target))[target]
        return pl.Series(target, cells.positives(table, quick)).cast(pl.Int8)
    except InputError as error:
        raise InputError(f'{error} Or name the positive label: positive = "yes"') from error


def read_rows(task: Task, path: Path, split: str) -> pl.DataFrame:
    try:
        table = read_table(path, _layout(task, split == WHOLE))
    except InputError as error:
        if re.search("has no (column|header)", str(error)):
            advice = (
                f'If one has another name, add it to {task.file}, as in: columns.label = "Stars"'
            )
            raise InputError(f"{error}\n{advice}") from error
        raise
    table = task.kind.gathered(table, is_gold=True)
    keys = [name for name in ("id", SPLIT, FOLD) if name in table.schema]
    names = list(dict.fromkeys([*keys, *named_columns(task)]))
    rows = table.collect(*(_value(task, table, name) for name in names))
    rows = rows.with_columns(_numbers(table, name) for name in task.declaration.get("numbers", ()))
    for name in filter(
        None, dict.fromkeys([*keys, task.group, task.unit_column, split_unit(task)])
    ):
        table.refuse(rows[name].is_null(), f"with a blank {name}", "Fill it in.", name)
    for name in (
        n for n in names if n in (task.group, task.unit_column, split_unit(task), *task.slices)
    ):
        if len(given := rows[name].drop_nulls()) and given.dtype == pl.String:
            group_codes(table, given)
    if empty := [name for name in task.inputs if rows[name].is_null().all()]:
        say(f"In {table.name}, no row has a value for {listed(empty)}.")
    if SPLIT in keys:
        named = rows[SPLIT].str.to_lowercase().replace_strict(SPLIT_NAMES, default=None)
        table.refuse(named.is_null(), "of an unknown split", "Write train, dev or test.", SPLIT)
        rows = rows.with_columns(named)
    else:
        rows = rows.with_columns(pl.lit(split).alias(SPLIT))
    if "id" in keys:
        repeated = rows.select(~pl.struct("id", SPLIT).is_first_distinct()).to_series()
        table.refuse(repeated, "with a repeated id", "Give each row its own.")
    return rows.with_columns(_answers(task, table))
