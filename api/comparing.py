"""`compare`, where a system may also be an entry of a leaderboard."""

from collections.abc import Sequence
from pathlib import Path

from seqbench.benchmarks import comparison
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.progress import working
from seqbench.core.tables.reader import Source, is_path
lazy from seqbench.leaderboard.bundled import find_entry


@working("Comparing")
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
    board: str | Path = "leaderboard",
) -> comparison.Comparison:
    """Tests every pair of two or more systems, on the primary metric by default.

    A system is predictions, a tuple of the predictions of several seeds, an entry's folder, or
    the name of an entry on `board` or bundled with seqbench.
    """
    found = find_task(task)

    def runs_of(source: Source) -> Source:
        if not is_path(source) or source == "-" or Path(source).is_file():
            return source
        entry = find_entry(found, str(source), Path(board))
        if entry is None:
            return source
        if gold is None and (misfit := entry.misfit(found, found.data, found.scored_split(split))):
            raise InputError(misfit)
        return tuple(entry.files())

    return comparison.compare(
        found,
        *map(runs_of, predictions),
        split=split,
        gold=gold,
        metric=metric,
        plot=plot,
        run=run,
        labels=labels,
        names=names or comparison.default_names(predictions),
    )
