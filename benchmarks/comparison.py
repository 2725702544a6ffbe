"""Paired differences between systems on the same gold."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.kinds.kind import Predicted
from seqbench.benchmarks.statistics.estimate import Estimate, Score, averaged, combined, score
from seqbench.benchmarks.statistics.paired import difference_interval, holm, paired_test
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.tables.reader import Source, is_path
lazy from seqbench.benchmarks.plots import plot_comparison
lazy from seqbench.benchmarks.reports import comparison_text


class System:
    """One or more runs of a model. Its score is their mean."""

    def __init__(self, name: str, gold: Gold, runs: Sequence[Predicted]) -> None:
        self.name, self.runs = name, runs
        self.by_run = [gold.kind.measure(run).estimates for run in runs]
        self.estimates: dict[str, Estimate] = {
            key: averaged([run[key] for run in self.by_run]) for key in self.by_run[0]
        }


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    #: `a` less `b`, with its 95% interval.
    difference: float
    low: float | None
    high: float | None
    p: float
    #: By Holm's method, over all the pairs.
    p_adjusted: float
    test: str
    smallest_p: float | None


@dataclass(frozen=True)
class Comparison:
    task: str
    split: str | None
    signature: str
    unit: str
    metric: str
    systems: dict[str, Score]
    pairs: list[Pair]

    def __str__(self) -> str:
        return self.table()

    def table(self, form: str = "text") -> str:
        """As `text`, `markdown`, `csv` or `latex`."""
        return comparison_text(self, form)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def paired(gold: Gold, pairs: Sequence[tuple[System, System]], metric: str) -> list[Pair]:
    intervals, tests = [], []
    for a, b in pairs:
        difference = combined((1, a.estimates[metric]), (-1, b.estimates[metric]))
        if difference.value is None:
            raise InputError(f"{metric} is undefined on this gold, so there is nothing to compare.")
        single_runs = len(a.runs) == len(b.runs) == 1
        exact = gold.kind.exact_test(a.runs[0], b.runs[0], metric) if single_runs else None
        intervals.append(difference_interval(difference))
        tests.append(exact or paired_test(difference))
    return [
        Pair(
            a.name, b.name, gap.value or 0.0, gap.low, gap.high, t.p, adjusted, t.test, t.smallest_p
        )
        for (a, b), gap, t, adjusted in zip(
            pairs, intervals, tests, holm([test.p for test in tests]), strict=True
        )
    ]


def default_names(predictions: Sequence[Source]) -> list[str]:
    return [str(p) if is_path(p) else f"system {at}" for at, p in enumerate(predictions, 1)]


def compare(
    task: str | Task,
    *predictions: Source,
    split: str | None = None,
    gold: Source | None = None,
    metric: str | None = None,
    plot: str | Path | None = None,
    run: str | None = None,
    labels: Sequence[str] = (),
    names: Sequence[str] = (),
) -> Comparison:
    """Tests every pair of two or more sets of predictions, on the primary metric by default.

    A system that was run with several seeds is a tuple of its runs.
    """
    task = find_task(task)
    metric = metric or task.primary
    if metric not in task.kind.metrics:
        raise InputError(
            f"{task.name} has no metric {quoted(metric)}: {listed(task.kind.metrics)}."
        )
    if len(predictions) < 2 or len(names) not in (0, len(predictions)):
        raise InputError("Give two or more sets of predictions, and a name for each or for none.")
    names = names or default_names(predictions)
    truth = Gold(task, split, gold, labels=labels)
    systems = [
        System(
            name,
            truth,
            [truth.read(one, run) for one in (runs if isinstance(runs, tuple) else [runs])],
        )
        for name, runs in zip(names, predictions, strict=True)
    ]
    result = Comparison(
        task=task.name,
        split=truth.split,
        signature=truth.signature,
        unit=truth.unit,
        metric=metric,
        systems={system.name: score(system.estimates[metric]) for system in systems},
        pairs=paired(truth, list(combinations(systems, 2)), metric),
    )
    if plot is not None:
        plot_comparison(result, Path(plot))
    return result
