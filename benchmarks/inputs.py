"""The rows and columns that a model may see."""

import polars as pl

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError


def visible(task: Task, split: str, labelled: bool) -> pl.DataFrame:
    folds = [FOLD] * task.cross_validated
    return (
        task.scan(split)
        .select("id", *folds, *task.inputs, *[task.kind.target] * labelled)
        .collect()
    )


def inputs(
    task: str | Task, split: str | None = None, *, fold: int | None = None, labelled: bool = False
) -> pl.DataFrame:
    """A split's inputs. `train` comes with its labels, `dev` does if `labelled`, and test never.

    For a cross-validated task, `train` with a `fold` is every other fold.
    """
    task = find_task(task)
    is_train = split == "train"
    split = (
        "train"
        if is_train and not task.cross_validated
        else task.scored_split(None if is_train else split)
    )
    if labelled and not is_train and split == task.splits[0]:
        raise InputError(f"The labels of the {split} split are not inputs.")
    if fold is not None and not task.cross_validated:
        raise InputError(f"{task.name} has no folds.")
    if fold is None and is_train and task.cross_validated:
        raise InputError(
            f"{task.name} is cross-validated. Name the fold to predict with --fold, and you get "
            "the other folds to train on."
        )
    rows = visible(task, split, is_train or labelled)
    if fold is None:
        return rows
    if fold not in rows[FOLD]:
        raise InputError(f"{task.name} has the folds 0 to {rows[FOLD].n_unique() - 1}.")
    return rows.filter((pl.col(FOLD) == fold) != is_train)
