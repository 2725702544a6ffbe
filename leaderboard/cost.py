"""Accuracy against cost, for the entries of a board that report theirs."""

from pathlib import Path

import polars as pl

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.findings import Findings
from seqbench.leaderboard.bundled import with_bundled
from seqbench.leaderboard.folder import DEFAULT_BOARD, entries_by_task
from seqbench.leaderboard.scorer import Scorer
from seqbench.leaderboard.standings import task_board
lazy from seqbench.core.figures import FAINT, drawing, panels, shortened

TITLE = "Score and cost"
_USUAL_COSTS = ("mflops_per_text", "cpu_ms_per_text")
_MARKERS = "osD^vP*X"


def unbeaten(rows: pl.DataFrame, score: str, cost: str) -> pl.Series:
    """Whether no other row is as good and as cheap, and more so in one of the two."""
    points = [point for point in rows.select(score, cost).rows() if None not in point]
    return pl.Series(
        own in points and not any(p != own and p[0] >= own[0] and p[1] <= own[1] for p in points)
        for own in rows.select(score, cost).rows()
    )


def _draw(path: Path, task: Task, rows: pl.DataFrame, costs: list[str]) -> None:
    score = task.primary
    with drawing(path, f"{task.name}: {score} against self-reported cost") as figure:
        for axes, cost in zip(panels(figure, len(costs)), costs, strict=True):
            best = rows.filter(unbeaten(rows, score, cost)).sort(cost)
            axes.step(best[cost], best[score], where="post", color=FAINT, linestyle=":")
            marks = []
            points = rows.select(cost, score, "low", "high").cast(pl.Float64).to_numpy()
            for at, (x, y, low, high) in enumerate(points):
                colour = f"C{at % 10}"
                axes.vlines(x, low, high, colour, alpha=0.5)
                marks += axes.plot(x, y, _MARKERS[at % len(_MARKERS)], color=colour)
            axes.set(xlabel=shortened(cost), ylabel=f"{score}, with its 95% interval")
            axes.set_xlim(left=min(0, *rows[cost].drop_nulls()))
        figure.legend(marks, map(shortened, rows["entry"]), loc="outside lower center", ncols=3)


def study(
    task: str | Task,
    *,
    board: str | Path = DEFAULT_BOARD,
    with_baselines: bool = False,
    cost: str | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """Rescores the task's entries, and sets each beside the costs that it reports."""
    task = find_task(task)
    entries = entries_by_task(Path(board)).get(task.name, [])
    if with_baselines:
        entries = with_bundled(task.name, entries)
    ranked = task_board(Scorer(task, Path(board)), entries).standings if entries else []
    reported = list(dict.fromkeys(key for standing in ranked for key in standing.cost))
    # A submitter names the costs, so one may clash with a column of ours.
    keys = [
        key for key in reported if key not in ("entry", task.primary, "low", "high", "unbeaten")
    ]
    if not keys:
        mend = " --with-baselines adds seqbench's own entries." * (not with_baselines)
        raise InputError(f"No entry for {task.name} in {board} reports a cost.{mend}")
    if cost not in (None, *keys):
        raise InputError(f"No entry reports {quoted(cost)}. The costs are {listed(keys)}.")
    costs = [cost] if cost else [key for key in _USUAL_COSTS if key in keys] or keys[:1]
    rows = pl.DataFrame(
        [
            {"entry": standing.name, task.primary: (score := standing.metrics[task.primary]).value}
            | {"low": score.low, "high": score.high}
            | {key: standing.cost.get(key) for key in keys}
            for standing in ranked
            if standing.cost
        ],
        infer_schema_length=None,
    )
    if plot is not None:
        _draw(Path(plot), task, rows, costs)
    notes = [
        "Costs are the submitters' own reports, and times from different machines do not compare.",
        f"An entry is unbeaten if no other has as high a score for as little {costs[0]}.",
    ]
    if silent := [standing.name for standing in ranked if not standing.cost]:
        notes.append(f"Left out for reporting no cost: {listed(silent)}.")
    best = unbeaten(rows, task.primary, costs[0]).replace_strict({True: "yes", False: "no"})
    return Findings({TITLE: rows.with_columns(unbeaten=best)}, tuple(notes))
