"""The fittings that a run consists of, each with the rows that its model may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from seqbench.baselines.model import Part
from seqbench.benchmarks.inputs import learned_from, visible, visible_parts
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError
from seqbench.loaders.splits import hold_out

_INNER_DEV_SHARE = 0.125
_DEV_PARTS = 2


@dataclass(frozen=True)
class Round:
    """`test` has no labels. Only a streamed task's splits have more than one part."""

    name: str
    train: Sequence[Part]
    dev: pl.DataFrame
    test: Sequence[Part]


def _in_memory(name: str, train: pl.DataFrame, dev: pl.DataFrame, test: pl.DataFrame) -> Round:
    return Round(name, [train.clone], dev, [test.clone])


def fold_round(task: Task, fold: int | None) -> Round:
    """The next fold is dev, unless a whole domain or period would be lost to training.

    With no `fold`, nothing is held out: this is the model to save.
    """
    every, rows = visible(task, task.splits[0], labelled=False), learned_from(task, fold)
    test = every.filter(pl.col(FOLD).eq_missing(fold))
    name = "all folds" if fold is None else f"fold {fold}"
    if task.folds != "chance":
        return _in_memory(name, *hold_out(rows, "id", _INNER_DEV_SHARE), test)
    is_dev = pl.col(FOLD) == (0 if fold is None else (fold + 1) % every[FOLD].n_unique())
    return _in_memory(name, rows.filter(~is_dev), rows.filter(is_dev), test)


def _streamed_round(task: Task, split: str) -> Round:
    labelled = partial(visible_parts, task, labelled=True)
    train = labelled("train")
    train, dev = (train[:-1], train[-1:]) if split == "dev" else (train, labelled("dev"))
    if not train:
        raise InputError("The training data is one file, too little to set some aside as dev.")
    tuning = pl.concat(part() for part in dev[:_DEV_PARTS])
    return Round(split, train, tuning, visible_parts(task, split, labelled=False))


def rounds(task: Task, split: str) -> Iterator[Round]:
    if task.streamed:
        yield _streamed_round(task, split)
        return
    test = visible(task, split, labelled=False)
    if task.cross_validated:
        yield from (fold_round(task, fold) for fold in test[FOLD].unique().sort())
        return
    train = visible(task, "train", labelled=True)
    if split != "dev" and "dev" in task.splits:
        yield _in_memory(split, train, visible(task, "dev", labelled=True), test)
        return
    # The split to score cannot also be the one to tune on.
    whole = task.group if task.kind.name == "ranking" else None
    yield _in_memory(split, *hold_out(train, whole or "id", _INNER_DEV_SHARE), test)
