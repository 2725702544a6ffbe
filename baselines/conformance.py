"""Holds a model to what `run`, `predict` and the leaderboard rely on."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from seqbench.baselines.asking import answers, fitted_model
from seqbench.baselines.own_code import ModelName, find_model
from seqbench.baselines.rounds import rounds
from seqbench.baselines.running import checked_settings
from seqbench.baselines.saving import agree, why_unsaveable
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import CheckFailedError, InputError
from seqbench.core.progress import working


@working("Checking the model")
def check_model(
    task: str | Task, model: ModelName, *, settings: Mapping[str, object] | None = None
) -> None:
    """Fits `model` twice, and raises `CheckFailedError` with each rule that it breaks.

    Its answers must be ones that can be scored, repeat with the seed, not depend on the order of
    the rows, and be the same after saving. Only training and dev rows are used.
    """
    task, found = find_task(task), find_model(model)
    chosen = checked_settings(task, found, settings or {})
    round_ = next(rounds(task, task.splits[0]))
    with tempfile.TemporaryDirectory() as folder:
        first, second = (
            fitted_model(found.type, chosen, task, 0, round_, Path(folder, name))
            for name in ("first", "second")
        )
    rows = round_.dev.drop(task.answers)
    try:
        given = answers(first, rows)
        first.context.scorer(round_.dev)(given)
    except (InputError, pl.exceptions.PolarsError) as error:
        raise CheckFailedError(f"The answers of {found.name} cannot be scored. {error}") from error
    faults = []
    if not agree(given, answers(second, rows)):
        faults.append("One seed gives two results. Draw random numbers from self.context.seed.")
    elif not agree(given, answers(first, rows.reverse()).reverse()):
        faults.append("A row's answer depends on the order of the rows, or on earlier calls.")
    if not faults and (fault := why_unsaveable(first, lambda model: answers(model, rows))):
        faults.append(fault)
    if faults:
        raise CheckFailedError(f"{found.name} does not conform. {' '.join(faults)}")
