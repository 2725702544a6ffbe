"""Ranking metrics for many short lists, of which only the few relevant entries need a rank."""

import numpy as np

from seqbench.benchmarks.arrays import Floats, Ints, run_starts
from seqbench.benchmarks.metrics.ranking import Hits


def _first_cells(rising: Floats, rows: Ints, values: Floats) -> Ints:
    """`searchsorted` in many rows at once: the first cell that holds each value."""
    width = rising.shape[1]
    cells: Ints = rows * width
    while width > 1:
        half = width // 2
        cells += half * (rising.take(cells + half - 1) < values)
        width -= half
    return cells


class RankedLists(Hits):
    def __init__(self, scores: Floats, cells: Ints, gains: Floats) -> None:
        """`scores` has a row a list, filled up with -inf. `cells` are the relevant ones."""
        lists, width = scores.shape
        rising = -scores
        values = rising.take(cells)
        rising.sort()
        is_new = np.append(run_starts(rising.ravel()), True)
        is_new[::width] = True
        is_tied = ~(is_new[:-1] & is_new[1:])
        #: How many entries share their score with another of their list.
        self.tied = int(np.count_nonzero(is_tied & (rising.ravel() < np.inf)))

        firsts = _first_cells(rising, cells // width, values)
        starts, block, found = np.unique(firsts, return_inverse=True, return_counts=True)
        lasts = np.flatnonzero(is_tied & is_new[1:])
        sizes, shared = np.ones_like(starts), is_tied[starts]
        sizes[shared] += lasts[lasts.searchsorted(starts[shared])] - starts[shared]
        super().__init__(lists, starts // width, starts % width, sizes, found)
        self._gain = np.repeat(np.bincount(block, gains), sizes) / self._size

    def discounted_gains(self, cutoffs: tuple[int, ...]) -> list[Floats]:
        """DCG at each cutoff."""
        discounted = self._gain / np.log2(self._rank + 1)
        return [self._sum(discounted, self._rank <= cutoff) for cutoff in cutoffs]
