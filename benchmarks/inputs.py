"""The rows and columns that a model may see."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError, listed
from seqbench.core.progress import working
lazy from seqbench.benchmarks.task_file import files_of
lazy from seqbench.core.outputs import check_spared
lazy from seqbench.core.tables.writer import file_form, write_table

MAX_ROWS = 1_000_000


def _seen(task: Task, rows: pl.LazyFrame, labelled: bool) -> pl.DataFrame:
    folds = [FOLD] * task.cross_validated
    return rows.select("id", *folds, *task.inputs, *task.answers * labelled).collect()


def visible(task: Task, split: str, labelled: bool) -> pl.DataFrame:
    return _seen(task, task.scan(split), labelled)


def learned_from(task: Task, fold: int | None) -> pl.DataFrame:
    """The labelled rows that a model of one fold may see. With no `fold`, all."""
    rows, number = visible(task, task.splits[0], labelled=True), pl.col(FOLD)
    if task.folds != "period":
        return rows.filter(number.ne_missing(fold))
    given = visible(task, "train", labelled=True)
    if fold is None:
        return pl.concat([given, rows])
    return pl.concat([given.filter(number <= fold), rows.filter(number < fold)])


def visible_parts(task: Task, split: str, labelled: bool) -> list[Callable[[], pl.DataFrame]]:
    """A reader for each of the split's files, which verifies it as it reads."""
    dataset = task.built()

    def read(name: str) -> pl.DataFrame:
        return _seen(task, dataset.scan_file(split, name), labelled)

    return [partial(read, name) for name in dataset.files(split)]


def _exported(task: Task, split: str | None, fold: int | None, labelled: bool) -> pl.DataFrame:
    if split and (side_table := task.side_table(split)) is not None:
        return side_table
    is_train = split == "train"
    split = (
        "train"
        if is_train and not task.cross_validated
        else task.predicted_split(None if is_train else split)
    )
    if labelled and not is_train and split in (task.splits[0], *task.blind_splits):
        raise InputError(f"The labels of the {split} split are not inputs.")
    if fold is not None and not task.cross_validated:
        raise InputError(f"{task.name} has no folds.")
    if fold is None and is_train and task.cross_validated:
        raise InputError(
            f"{task.name} is cross-validated. Name the fold to predict with --fold, and you get "
            "the other folds to train on."
        )
    if (
        task.streamed
        and (count := task.built().manifest["splits"].get(split, {}).get("rows", 0)) > MAX_ROWS
    ):
        raise InputError(
            f"The {split} split has {count:,} rows, and an export holds {MAX_ROWS:,} at most. Read "
            f"the columns {listed(task.inputs)} from the Parquet files in {task.built().folder}."
        )
    rows = visible(task, split, is_train or labelled)
    if fold is None:
        return rows
    if fold not in rows[FOLD]:
        raise InputError(f"{task.name} has the folds 0 to {rows[FOLD].n_unique() - 1}.")
    return learned_from(task, fold) if is_train else rows.filter(pl.col(FOLD) == fold)


@working("Gathering the inputs")
def inputs(
    task: str | Task,
    split: str | None = None,
    *,
    output: str | Path | None = None,
    fold: int | None = None,
    labelled: bool = False,
) -> pl.DataFrame:
    """A split's inputs. `train` comes with its labels, `dev` does if `labelled`, and test never.

    For a cross-validated task, `train` with a `fold` is every other fold, or the past if folds are
    periods. A side table, such as `items`, is given whole.
    """
    task = find_task(task)
    if output is not None:
        file_form(output)
        check_spared(files_of(task), output)
    rows = _exported(task, split, fold, labelled)
    if output is not None:
        write_table(rows, output)
    return rows
