"""Entries that deserve a second look. A flag is shown, and changes no rank."""

import zlib
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.benchmarks.kinds.kind import Kind, Predicted
from seqbench.leaderboard.entry import Entry

type Sketch = npt.NDArray[np.int16]

SKETCH_ROWS = 2_048
_LIST_HEAD = 10
#: Two scores agree if their ranks are within this share of the rows.
_RANK_TOLERANCE = 0.01
#: A copy differs in this share of the rows that are not the commonest answer, at most.
_MOST_DIFFERENT = 0.01
_NEAR_PERFECT = 0.99
#: A leap leaves this share of the next best figure's error, at most.
_LEAP = 0.2
_FIGURES_FOR_EACH_LEAP = 3


def sketch(kind: Kind, predicted: Predicted) -> Sketch:
    """A number for each of some evenly spread rows: a score's rank, or another answer's hash."""
    rows = np.linspace(0, len(predicted) - 1, min(len(predicted), SKETCH_ROWS)).astype(int)
    answers = kind.spelled(predicted[rows])
    if answers.dtype.is_numeric():
        return answers.rank().to_numpy().astype(np.int16)
    if isinstance(answers.dtype, pl.List):
        items = answers.list.head(_LIST_HEAD).list.eval(pl.element().struct["item"])
        answers = items.list.join("\n")
    texts = answers.to_list()
    hashes = {text: zlib.crc32(str(text).encode()) >> 17 for text in set(texts)}
    return np.array([hashes[text] for text in texts], np.int16)


def copies(
    entries: Sequence[Entry], sketches: Sequence[Sequence[Sketch]], are_ranks: bool
) -> list[str | None]:
    """For each entry, the first that is no newer and has a run like one of its own."""
    order = sorted(range(len(entries)), key=lambda at: entries[at].submitted)
    owner = np.array([at for at in order for _ in sketches[at]])
    runs = np.stack([run for at in order for run in sketches[at]])
    rows = runs.shape[1]
    tolerance = int(rows * _RANK_TOLERANCE) * are_ranks
    allowed = np.array([rows - np.bincount(run).max() for run in runs]) * _MOST_DIFFERENT
    dates = np.array([entries[at].submitted for at in owner.tolist()])
    glimpse = np.ascontiguousarray(runs[:, :: max(1, rows // 128)])

    def different(some: Sketch, one: Sketch) -> npt.NDArray[np.intp]:
        return np.asarray(np.count_nonzero(np.abs(some - one) > tolerance, axis=1))

    flags: list[str | None] = [None] * len(entries)
    for run, at in enumerate(owner.tolist()):
        earlier = dates.searchsorted(dates[run], "right")
        near = np.flatnonzero(different(glimpse[:earlier], glimpse[run]) <= allowed[run])
        near = near[owner[near] != at]
        most = allowed[near].clip(max=allowed[run])
        is_alike = different(runs[near], runs[run]) <= most
        alike = near[is_alike]
        if len(alike) and not flags[at]:
            source = entries[owner[alike[0]]]
            degree = "The same" if source.digest == entries[at].digest else "Nearly the same"
            flags[at] = f"{degree} predictions as {source.name}."
    return flags


def too_good(values: Sequence[float], published: Sequence[float]) -> list[str | None]:
    """For each value of a metric that is 1 at best: whether the gold may have been seen."""
    figures = sorted([*values, *published], reverse=True)
    leaps = [
        figures[count - 1]
        for count in range(1, len(figures) // (1 + _FIGURES_FOR_EACH_LEAP) + 1)
        if 1 - figures[count - 1] < _LEAP * (1 - figures[count])
        and figures[count] >= max(published, default=0)
    ]
    least = min([_NEAR_PERFECT, *leaps])
    return ["Matches the gold suspiciously well." if value >= least else None for value in values]
