"""`run`: fits a model on a task, predicts a split, and records how."""

import hashlib
import inspect
import json
import shlex
import shutil
import sys
import time
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.asking import answers, fitted_model, predicted
from seqbench.baselines.model import Model
from seqbench.baselines.own_code import Found, ModelName, find_model
from seqbench.baselines.rounds import fold_round, rounds
from seqbench.baselines.saving import check_destination, save_model, size_in_bytes, why_unsaveable
from seqbench.baselines.secrets import without_secrets
from seqbench.baselines.settings import parse_settings
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.provenance import Run, write_run
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed
from seqbench.core.extras import require_extra
from seqbench.core.home import cache_folder
from seqbench.core.outputs import check_outside, check_spared
from seqbench.core.progress import say, track, working
from seqbench.core.workers import worker_rank
from seqbench.core.writes import locked
lazy from seqbench.benchmarks.evaluation import evaluate
lazy from seqbench.benchmarks.task_file import files_of

_ROWS_TO_TRY_A_COPY_ON = 200


def _command(task: Task, model: str, split: str, seed: int, changes: Mapping[str, object]) -> str:
    words = ["seqbench", "run", task.address, model, "-o", "predictions.csv", "--seed", str(seed)]
    words += ["--split", split] * (split != task.splits[0])
    return shlex.join(
        [*words, *(word for k, v in changes.items() for word in ("--set", f"{k}={v}"))]
    )


def checked_settings(task: Task, found: Found, changes: Mapping[str, object]) -> Any:
    """The settings of a model that can run here, on this task."""
    if not found.type.fits(task):
        mend = (
            f"Its kinds are {listed(found.type.kinds)} and it needs "
            f"{listed(found.type.needs) or 'nothing'}; the task is of the kind {task.kind.name} "
            f"and has the inputs {listed(task.inputs, 30)}."
            if found.code
            else f"See: seqbench models {task.address}"
        )
        raise InputError(f"{found.name} does not fit {task.name}. {mend}")
    if found.type.extra:
        require_extra(found.type.extra, f"The model {found.name}")
    return parse_settings(found.type.settings_type, changes)


def _results(task: Task, split: str, result: Run) -> dict[str, Any] | None:
    """The run's scores, for a saved model's card."""
    try:
        scored = evaluate(task, result, split=split).to_dict()
    except InputError as error:
        say(f"The model is saved without scores. {error}")
        return None
    about = {"data": task.data, "made_up": task.made_up, "folds": task.cross_validated}
    return about | {key: scored[key] for key in ("split", "rows", "signature", "metrics")}


def _save(
    model: Model[Any], found: Found, dev: pl.DataFrame, folder: Path, results: object
) -> None:
    task = model.context.task
    sample = dev.drop(task.answers).head(_ROWS_TO_TRY_A_COPY_ON)
    if found.code and (fault := why_unsaveable(model, partial(answers, inputs=sample))):
        raise InputError(f"{found.name} ran, but cannot be saved. {fault}")
    name = found.type.__name__ if found.code else found.name
    save_model(model, name, dev.select(task.inputs), folder, code=found.code, results=results)


def _code_of(found: Found) -> object:
    """What tells a user's model from its last edit, whose checkpoints must not be taken up."""
    if found.code is None or "sha256" in found.code:
        return found.code
    with suppress(OSError, TypeError):  # such as a class in a notebook
        return inspect.getsource(sys.modules.get(found.type.__module__))  # type: ignore[arg-type]
    return None


@working("Running the model")
def run(
    task: str | Task,
    model: ModelName,
    *,
    output: str | Path | None = None,
    split: str | None = None,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    save: str | Path | None = None,
) -> Run:
    """Fits `model`, a name, a `Model` class or `model.py:Class`, and predicts the task's split.

    The result can be given to `evaluate`, `compare` and `submit`. A run that was killed goes on
    from its checkpoints when it is started again.
    """
    task, changes = find_task(task), dict(settings or {})
    found, split = find_model(model), task.predicted_split(split)
    name, chosen = found.name, checked_settings(task, found, changes)
    if not 0 <= seed < 2**31:
        raise InputError(f"The seed must be from 0 to {2**31 - 1}.")
    if output is not None:
        task.form.check_output(output)
        check_spared(files_of(task), output)
    if save is not None:
        check_destination(Path(save))
        check_outside(save, output)

    code = _code_of(found)
    identity = json.dumps([task.name, task.data, split, name, code, asdict(chosen), seed])
    workspace = cache_folder("runs", hashlib.sha256(identity.encode()).hexdigest()[:16])
    fit = partial(fitted_model, found.type, chosen, task, seed, folder=workspace / "checkpoints")
    parts: list[pl.DataFrame] = []
    costs: list[dict[str, float]] = []
    seconds = 0.0
    with nullcontext() if worker_rank() else locked(workspace):
        if found.code and not code and worker_rank() == 0:
            shutil.rmtree(workspace / "checkpoints", ignore_errors=True)
        for round_ in rounds(task, split):
            started = time.perf_counter()
            fitted = fit(round_)
            seconds += time.perf_counter() - started
            for part in track(round_.test, "Predicting files", len(round_.test)):
                parts.append(predicted(fitted, part(), len(parts)))
                costs.append(fitted.cost())
        predictions = pl.concat(parts)
        if task.cross_validated:
            ids = task.scan(split).select("id").collect()
            predictions = ids.join(predictions, "id", maintain_order="left")
        # A user's model may keep its weights elsewhere, and then its size is not known.
        size = size_in_bytes(fitted) if fitted.learned or not found.code else None
        result = Run(
            task.kind.flat(predictions),
            {
                "command": _command(task, name, split, seed, without_secrets(changes)),
                "model": name,
                "settings": without_secrets(asdict(chosen)),
                "seed": seed,
                "training_seconds": round(seconds, 1),
                **({} if size is None else {"size_bytes": size}),
                **({"cost": pl.DataFrame(costs).mean().row(0, named=True)} if costs[0] else {}),
            },
        )
        if save is not None and task.cross_validated:
            fitted = fit(fold_round(task, None))
        if worker_rank() == 0:
            if output is not None:
                write_run(result, output, task.form)
            if save is not None:
                _save(fitted, found, round_.dev, Path(save), _results(task, split, result))
            shutil.rmtree(workspace / "checkpoints", ignore_errors=True)
    return result
