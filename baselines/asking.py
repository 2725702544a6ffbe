"""Hands a model its rows, shuffled and under opaque ids, and takes its answers."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.auxiliary import auxiliary_rows
from seqbench.baselines.model import Context, Model, Part
from seqbench.baselines.rounds import Round
from seqbench.benchmarks.arrays import Ints, run_starts
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.progress import say
lazy from seqbench.loaders.loader import Loader

#: A blank cell of a user's table is read as null, and models take it as a text of no words.
_TEXT = pl.selectors.by_name("text", "claim", require_all=False) & pl.selectors.string()


def _disguised(rows: pl.DataFrame, prefix: str, seed: int) -> tuple[pl.DataFrame, Ints]:
    """Shuffled rows under opaque ids, since ids and order leak labels, and where they were."""
    order = np.random.default_rng([seed, *prefix.encode()]).permutation(len(rows))
    ids = pl.format(prefix + "-{}", pl.int_range(pl.len()))
    return rows[order].with_columns(_TEXT.fill_null(""), id=ids), order


def _as_column(given: Any, name: str) -> pl.Series:
    try:
        column = pl.Series(name, given)
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(f"predict must return a list, array or series: {error}") from error
    if column.dtype == pl.Object or (name in ("label", "score") and column.dtype.is_nested()):
        raise InputError(f"predict must return one {name} a row, not {column.dtype}.")
    return column


def answers(model: Model[Any], inputs: pl.DataFrame) -> pl.Series:
    task = model.context.task
    turns = np.arange(len(inputs)) * task.rows_alone if task.turn is None else inputs[task.turn]
    order = np.argsort(np.asarray(turns), kind="stable")
    parts = []
    for rows in np.split(order, np.flatnonzero(run_starts(np.asarray(turns)[order]))[1:]):
        parts.append(_as_column(model.predict(inputs[rows]), task.kind.prediction))
        if len(parts[-1]) != len(rows):
            raise InputError(f"The model gave {len(parts[-1]):,} answers for {len(rows):,} rows.")
    return pl.concat(parts).gather(np.argsort(order))


def fitted_model(
    model_type: type[Model[Any]], settings: Any, task: Task, seed: int, round_: Round, folder: Path
) -> Model[Any]:
    say(f"Fitting for {task.name}, {round_.name}")

    def auxiliary(dataset: Loader) -> pl.DataFrame:
        test = pl.concat(part() for part in round_.test)
        return auxiliary_rows(pl.concat([round_.dev.drop(task.answers), test]), dataset, test)

    def unlabelled() -> pl.DataFrame:
        if task.folds == "chance":
            return round_.dev.drop(task.answers).clear()
        return _disguised(pl.concat(part() for part in round_.test), "unlabelled", seed)[0]

    def disguised(part: Part) -> pl.DataFrame:
        return _disguised(part(), "train", seed)[0]

    model = model_type(settings, Context(task, seed, folder / round_.name, auxiliary, unlabelled))
    train = [partial(disguised, part) for part in round_.train]
    model.fit_parts(train, _disguised(round_.dev, "dev", seed)[0])
    return model


def predicted(model: Model[Any], rows: pl.DataFrame, number: int) -> pl.DataFrame:
    inputs, order = _disguised(rows, f"row-{number}", model.context.seed)
    return pl.DataFrame([rows["id"], answers(model, inputs).gather(np.argsort(order))])
