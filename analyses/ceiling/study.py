"""`seqbench analyse ceiling`."""

from pathlib import Path

import polars as pl

from seqbench.baselines.explanations.lead import PICKS
from seqbench.baselines.explanations.occurrences import oracle
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.kinds.extracts import Extracts
from seqbench.benchmarks.statistics.estimate import score
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, counted
from seqbench.core.findings import Findings
from seqbench.core.tables.reader import Source
lazy from seqbench.core.figures import INK, check_form, drawing, panels

MOST_PICKS = 100


def _plot(table: pl.DataFrame, title: str, path: Path) -> None:
    with drawing(path, title) as figure:
        for axes, rows in zip(panels(figure, 3, 3), table.partition_by("metric"), strict=True):
            axes.barh(rows["picks"], rows["value"], color=INK, alpha=0.6)
            axes.hlines(rows["picks"], rows["low"].cast(float), rows["high"].cast(float), "black")
            axes.set(xlabel=f"{rows['metric'][0]}, with its 95% interval")
            axes.invert_yaxis()


def study(
    task: str | Task = "explanations/liar-plus",
    *,
    split: str | None = None,
    gold: Source | None = None,
    picks: int = PICKS,
    plot: str | Path | None = None,
) -> Findings:
    """The scores of the first sentences, and of those that an oracle picks from the reference."""
    if not 1 <= picks <= MOST_PICKS:
        raise InputError(f"--picks must be from 1 to {MOST_PICKS}.")
    if plot:
        check_form(Path(plot))
    truth = Gold(find_task(task), split, gold)
    if not isinstance(kind := truth.kind, Extracts):
        raise InputError(f"{truth.task.name} is not a task of extracts.")
    rows = pl.DataFrame([kind.sentences, kind.references])
    chosen = {
        "the first sentences": [list(range(min(picks, n))) for n in kind.sentences.list.len()],
        "oracle for ROUGE-1": oracle(rows, 1, picks),
        "oracle for ROUGE-2": oracle(rows, 2, picks),
    }
    table = pl.DataFrame(
        {"picks": name, "metric": metric, **vars(score(estimate))}
        for name, numbers in chosen.items()
        for written in kind.flat(pl.DataFrame({"picks": numbers}))
        for metric, estimate in kind.measure(written.to_numpy()).estimates.items()
    )
    title = f"{truth.task.name}: up to {counted(picks, 'sentence')} of {counted(len(rows), 'row')}"
    if plot:
        _plot(table, title, Path(plot))
    note = (
        "An oracle reads the reference, and adds the sentence that raises its metric most while "
        "any does. A search of all sets could score a little higher."
    )
    return Findings({"Ceiling": table}, (f"{title}.", note))
