"""Scores one set of predictions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from seqbench.benchmarks.arrays import factorize
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.kinds.kind import Predicted
from seqbench.benchmarks.statistics.estimate import Estimate, Score, averaged, score
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, quoted
from seqbench.core.progress import working
from seqbench.core.tables.reader import Source
lazy from seqbench.benchmarks.kinds.labels import Labels
lazy from seqbench.benchmarks.kinds.skips import Skips
lazy from seqbench.benchmarks.metrics.f1 import f1
lazy from seqbench.benchmarks.plots import plot_evaluation
lazy from seqbench.benchmarks.reports import evaluation_text

MAX_SLICES = 10_000


@dataclass(frozen=True)
class Slice:
    name: str
    rows: int
    metrics: dict[str, Score]


@dataclass(frozen=True)
class LabelScore:
    group: str
    label: str
    precision: float | None
    recall: float | None
    f1: float
    in_gold: int
    predicted: int


@dataclass(frozen=True)
class Evaluation:
    task: str
    split: str | None
    rows: int
    signature: str
    #: The primary metric first.
    metrics: dict[str, Score]
    #: What the intervals treat as drawn independently.
    unit: str
    notes: dict[str, float]
    by: str | None = None
    slices: list[Slice] = field(default_factory=list)
    labels: list[LabelScore] = field(default_factory=list)

    def __getitem__(self, metric: str) -> float | None:
        return self.metrics[metric].value

    def __str__(self) -> str:
        return self.table()

    def table(self, form: str = "text") -> str:
        """As `text`, `markdown`, `csv` or `latex`."""
        return evaluation_text(self, form)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def scores_of(estimates: Mapping[str, Estimate], primary: str) -> dict[str, Score]:
    keys = sorted(estimates, key=lambda key: key != primary)
    return {key: score(estimates[key]) for key in keys}


def slices_of(
    gold: Gold, runs: Sequence[Predicted], by: str, most: int = MAX_SLICES
) -> list[Slice]:
    """The mean over `runs` in each slice, or in the `most` largest."""
    if by == "position" and isinstance(gold.kind, Skips):
        return [
            Slice(str(position), len(by_run[0].parts), {"accuracy": score(averaged(by_run))})
            for position, by_run in enumerate(
                zip(*map(gold.kind.by_position, runs), strict=True), 1
            )
        ]
    slice_of_row, names = factorize(gold.slice_values(by))
    if len(names) > most >= MAX_SLICES:
        raise InputError(f"{quoted(by)} has {len(names):,} values; the limit is {MAX_SLICES:,}.")
    sizes = np.bincount(slice_of_row)
    parts = np.split(np.argsort(slice_of_row, kind="stable"), np.cumsum(sizes)[:-1])
    slices = []
    for at in np.sort(np.argsort(-sizes, kind="stable")[:most]).tolist():
        name, kind = names[at], gold.kind.subset(parts[at])
        by_run = [kind.measure(run[parts[at]]).estimates for run in runs]
        estimates = {key: averaged([run[key] for run in by_run]) for key in by_run[0]}
        metrics = scores_of(estimates, gold.task.primary)
        slices.append(Slice("(blank)" if name is None else str(name), int(sizes[at]), metrics))
    return slices


def _label_scores(gold: Gold, predicted: Predicted) -> list[LabelScore]:
    if not isinstance(gold.kind, Labels):
        raise InputError(f"Per-label tables are for labels tasks, and {gold.task.name} is not one.")
    table = gold.kind.confusion(predicted)
    columns = (
        table.hits,
        table.in_gold,
        table.guessed,
        f1(table.hits, table.in_gold + table.guessed),
    )
    return [
        LabelScore(
            group=gold.kind.group_names[key // table.labels],
            label=gold.kind.labels.names[key % table.labels],
            precision=hits / guessed if guessed else None,
            recall=hits / in_gold if in_gold else None,
            f1=harmonic,
            in_gold=int(in_gold),
            predicted=int(guessed),
        )
        for key, hits, in_gold, guessed, harmonic in zip(
            table.slot_keys.tolist(), *(column.tolist() for column in columns), strict=True
        )
    ]


@working("Scoring")
def evaluate(
    task: str | Task,
    predictions: Source,
    *,
    split: str | None = None,
    gold: Source | None = None,
    by: str | None = None,
    per_label: bool = False,
    plot: str | Path | None = None,
    run: str | None = None,
    labels: Sequence[str] = (),
) -> Evaluation:
    """Scores `predictions` on a task's split, or against your own `gold`.

    Both are paths, data frames or `datasets.Dataset`. Bad input raises `InputError`.
    """
    truth = Gold(find_task(task), split, gold, by, labels)
    predicted = truth.read(predictions, run)
    measured = truth.kind.measure(predicted)
    result = Evaluation(
        task=truth.task.name,
        split=truth.split,
        rows=truth.rows,
        signature=truth.signature,
        metrics=scores_of(measured.estimates, truth.task.primary),
        unit=truth.unit,
        notes=measured.notes,
        by=by,
        slices=slices_of(truth, [predicted], by) if by else [],
        labels=_label_scores(truth, predicted) if per_label else [],
    )
    if plot is not None:
        plot_evaluation(truth, predicted, result, Path(plot))
    return result
