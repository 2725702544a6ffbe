"""A user's rows into the splits of a dataset, with ids and one spelling for each label."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from seqbench.benchmarks.kinds.label_names import LabelNames
from seqbench.benchmarks.own_tables import SPLIT, WHOLE, named_columns, read_rows, split_unit
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.tables.table import POLARS_ERRORS, first_line
from seqbench.loaders.crawled import split_of
from seqbench.loaders.loader import Splits
from seqbench.loaders.splits import hashed, stable_hashes, with_folds

_CONTENT = "_content"
_HELD_SHARE, _FOLDS, _FEWEST_FOLDS = 0.15, 5, 3


def _with_labels_alike(task: Task, rows: pl.DataFrame) -> pl.DataFrame:
    """One spelling for each label in all the splits, or 0 and 1 where one is the positive."""
    spellings, positive = rows["label"].unique().sort(), task.declaration.get("positive")
    declared = {label for labels in task.rules.labels.values() for label in labels}
    labels = LabelNames(spellings, declared, f"The data of {task.file}")
    alike = {spelling: labels.names[labels.code(spelling)] for spelling in spellings}
    if "labels" in task.declaration and (unknown := sorted(set(alike.values()) - declared)):
        raise InputError(f"The data has labels that {task.file} does not list: {listed(unknown)}.")
    label = pl.col("label").replace_strict(alike)
    if positive is None:
        return rows.with_columns(label)
    if labels.code(positive) < 0:
        raise InputError(f"No row is labelled {quoted(positive)}: {listed(labels.names)}.")
    return rows.with_columns((label == labels.names[labels.code(positive)]).cast(pl.Int8))


def _with_ids(task: Task, rows: pl.DataFrame) -> pl.DataFrame:
    """Also `_CONTENT`, by which rows that belong to no unit are dealt into splits."""
    content = pl.struct(task.inputs).struct.json_encode()
    if "id" not in rows:
        rows = rows.with_columns(content.alias(_CONTENT))
        copy = pl.int_range(pl.len()).over(_CONTENT)
        return rows.with_columns(id=hashed(pl.format("{}{}", _CONTENT, copy)))
    if rows["id"].is_duplicated().any():
        if len(
            twins := rows.filter(pl.struct("id", content).is_duplicated())["id"].unique().sort()
        ):
            raise InputError(
                f"The same rows are in several splits of {task.file}: {listed(twins)}."
            )
        # Each split numbers its own rows.
        own = pl.when(pl.col(SPLIT) == "test").then("id").otherwise(pl.format("{}:{}", SPLIT, "id"))
        rows = rows.with_columns(own)
    return rows.with_columns(pl.col("id").alias(_CONTENT))


def _dealt(task: Task, rows: pl.DataFrame) -> pl.DataFrame:
    unit = split_unit(task) or _CONTENT
    if task.cross_validated:
        own = pl.col(FOLD).rank("dense").cast(pl.Int64) - 1
        rows = rows.with_columns(own) if FOLD in rows else with_folds(rows, unit, _FOLDS)
        if rows[FOLD].n_unique() < _FEWEST_FOLDS:
            raise InputError(f"{task.file} needs rows for {_FEWEST_FOLDS} folds at least.")
        return rows.with_columns(pl.lit("test").alias(SPLIT))
    if rows[SPLIT][0] != WHOLE:
        return rows
    dealt = pl.Series(SPLIT, [split_of(name, _HELD_SHARE) for name in rows[unit].to_list()])
    if not {"train", "test"} <= set(dealt):
        raise InputError(
            f"The data of {task.file} is too small to split by chance. Add a `split` column that "
            "says train or test, or set cross_validated = true."
        )
    return rows.with_columns(dealt)


def read_splits(task: Task, files: Mapping[str, Sequence[Path]]) -> Splits:
    """Only the columns that the task names. The order of the files' rows makes no difference."""
    parts = [read_rows(task, path, split) for split, paths in files.items() for path in paths]
    if len({"id" in part for part in parts}) > 1:
        raise InputError(f"Some files of {task.file} have ids and some have none. Give all ids.")
    try:
        rows = pl.concat(parts, how="vertical_relaxed")
        if rows.schema[task.kind.target] == pl.String and task.kind.target == "label":
            rows = _with_labels_alike(task, rows)
        rows = _dealt(task, _with_ids(task, rows))
    except POLARS_ERRORS as error:
        cause = first_line(error)
        raise InputError(f"The columns of {task.file} cannot be used: {cause}") from error
    # A sheet is often sorted by its labels.
    rows = rows[stable_hashes(rows["id"]).arg_sort()]
    columns = dict.fromkeys(
        ["id", *[FOLD] * task.cross_validated, *named_columns(task), task.kind.target]
    )
    splits = {name: rows.filter(split=name).select(*columns) for name in ("train", "dev", "test")}
    return {name: part for name, part in splits.items() if len(part)}
