"""`reproduce`: runs an entry's recorded command again, and compares the score."""

import argparse
import shlex
import time
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.diversifiers.diversifying import diversify
from seqbench.baselines.running import run
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.comparison import compare
from seqbench.benchmarks.evaluation import evaluate
from seqbench.benchmarks.statistics.paired import ALPHA
from seqbench.benchmarks.task import Task
from seqbench.core.errors import CheckFailedError, InputError, quoted
from seqbench.core.findings import Findings
from seqbench.core.progress import say, working
from seqbench.core.render import one_line
from seqbench.leaderboard.bundled import find_entry

SAME, NOISE, DIFFERS = "same", "within noise", "differs"
_ROUNDING = 0.0005


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(exit_on_error=False, add_help=False, allow_abbrev=False)
    for name in ("program", "verb", "task", "source", "-o", "--method", "--towards"):
        parser.add_argument(name)
    for name, kind in (("--seed", int), ("--length", int), ("--strength", float)):
        parser.add_argument(name, type=kind)
    parser.add_argument("--set", action="append", default=[])
    return parser


def _steps(command: object, name: str) -> list[argparse.Namespace]:
    """An entry may be anyone's, so its command is read, and never handed to a shell."""
    try:
        steps = [_parser().parse_args(shlex.split(part)) for part in str(command).split(" && ")]
    except argparse.ArgumentError, ValueError:
        steps = []
    verbs = [(step.program, step.verb) for step in steps]
    if verbs[:1] != [("seqbench", "run")] or {*verbs[1:]} - {("seqbench", "diversify")}:
        raise InputError(f"The entry {quoted(name)} has no record of a `seqbench run` to repeat.")
    if steps[0].source not in MODELS.names():
        raise InputError(
            f"The entry {quoted(name)} was made by {quoted(steps[0].source)}, which is not an "
            "installed model. Its code is never run unasked: give it to `seqbench run` yourself."
        )
    return steps


def _predictions(task: Task, steps: list[argparse.Namespace]) -> pl.DataFrame:
    first, *later = steps
    settings = dict(pair.partition("=")[::2] for pair in first.set)
    predictions = run(task, first.source, seed=first.seed or 0, settings=settings).predictions
    for step in later:
        given = {key: getattr(step, key) for key in ("method", "strength", "length", "towards")}
        options = {key: value for key, value in given.items() if value is not None}
        predictions = diversify(task, predictions, **options)
    return predictions


@working("Reproducing the entry")
def reproduce(
    task: str | Task, name: str, *, board: str | Path = "leaderboard", all_seeds: bool = False
) -> Findings:
    """Repeats the first run of an entry on `board` or bundled with seqbench, or all its runs.

    Raises `CheckFailedError` if a score differs. Networks and some trees grow another way on
    other hardware, so they may move as far as their seeds do, or by what a paired test calls noise.
    """
    task = find_task(task)
    if (entry := find_entry(task, name, Path(board))) is None:
        raise InputError(f"{task.name} has no entry named {quoted(name)}.")
    if misfit := entry.misfit(task, task.data, task.splits[0]):
        raise InputError(misfit)
    files, count = entry.files(), None if all_seeds else 1
    plans = [_steps(record.get("command"), name) for record in entry.runs[:count]]
    recorded = [evaluate(task, file)[task.primary] or 0.0 for file in files]
    rows: list[dict[str, Any]] = []
    for steps, record, file, before in zip(plans, entry.runs, files, recorded, strict=False):
        say(one_line(record["command"]))
        started, predictions = time.perf_counter(), _predictions(task, steps)
        seconds = time.perf_counter() - started
        pair = compare(task, predictions, file).pairs[0]
        gap, model = abs(pair.difference or 0), MODELS[steps[0].source]
        is_unsteady = model.amplifies_rounding or model.extra == "torch"
        is_noise = is_unsteady and (pair.p > ALPHA or gap <= max(recorded) - min(recorded))
        rows.append(
            {
                "seed": steps[0].seed or 0,
                "recorded": before,
                "now": before + (pair.difference or 0),
                "p": pair.p,
                "seconds": round(seconds),
                "outcome": SAME if gap < _ROUNDING else NOISE if is_noise else DIFFERS,
            }
        )
    findings = Findings({f"{task.name}, {entry.name}: {task.primary}": pl.DataFrame(rows)})
    if any(row["outcome"] == DIFFERS for row in rows):
        raise CheckFailedError(f"The entry does not reproduce.\n\n{findings}")
    return findings
