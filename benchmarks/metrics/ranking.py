"""Ranking metrics for each group, with tied scores at their expected value over all orders."""

import numpy as np

from seqbench.benchmarks.arrays import Bools, Floats, Ints, Keys, run_starts, sort_with_order, sums

CUTOFFS = (1, 3, 5, 10, 20, 50)


def _falling_keys(scores: Floats) -> Keys:
    """Integers that rise as the scores fall."""
    bits = (0.0 - scores).view(np.int64)  # a plain minus would tell 0.0 from -0.0
    bits ^= bits >> 63 | np.iinfo(np.int64).min
    return bits.view(np.uint64)


def _ranked_rows(scores: Floats, groups: Ints | None) -> tuple[Ints, Bools]:
    """The rows by group, falling score and row number, and where a new score begins."""
    keys, order = sort_with_order(_falling_keys(scores))
    if groups is not None:
        packed = groups[order].astype(np.uint64) << 32
        packed |= np.arange(len(order), dtype=np.uint32)
        packed.sort()
        by_group = packed.astype(np.uint32)
        keys, order = keys[by_group], order[by_group]
    return order, run_starts(keys)


class Hits:
    """The blocks of tied rows that hold a positive. No other row adds to a metric."""

    def __init__(self, groups: int, group: Ints, starts: Ints, sizes: Ints, found: Ints) -> None:
        """For each block in order: its group, the rows above it there, its rows and positives."""
        self.group_positives = sums(group, found, groups).astype(np.int64)
        earlier = np.cumsum(self.group_positives) - self.group_positives

        def each_rank(of_block: Ints) -> Ints:
            return np.repeat(of_block, sizes)

        self._group, self._size, self._found = each_rank(group), each_rank(sizes), each_rank(found)
        self._place = np.arange(sizes.sum()) - each_rank(np.cumsum(sizes) - sizes)
        self._rank = each_rank(starts) + self._place + 1
        self._above = each_rank(np.cumsum(found) - found - earlier[group])
        self._chance = self._found / self._size

    def _sum(self, values: Floats, where: Bools | slice = slice(None)) -> Floats:
        return sums(self._group[where], values[where], len(self.group_positives))

    def _over_positives(self, totals: Floats) -> Floats:
        return np.asarray(totals / np.maximum(self.group_positives, 1))

    def average_precision(self) -> Floats:
        # Given a positive at this rank, each rank above it in the block holds one of the others.
        others = self._place * (self._found - 1) / np.maximum(self._size - 1, 1)
        precision = (self._above + 1 + others) / self._rank
        return self._over_positives(self._sum(self._chance * precision))

    def reciprocal_rank(self) -> Floats:
        first = np.flatnonzero((self._above == 0) & (self._place <= self._size - self._found))
        size, found, place = self._size[first], self._found[first], self._place[first]
        # The first positive is at `place` in C(size - place - 1, found - 1) of C(size, found) ways.
        log_factorial = np.cumsum(np.log(np.arange(size.max(initial=0) + 1).clip(1)))
        chance = found * np.exp(
            log_factorial[size - place - 1]
            - log_factorial[size - place - found]
            + (log_factorial[size - found] - log_factorial[size])
        )
        return sums(self._group[first], chance / self._rank[first], len(self.group_positives))

    def r_precision(self) -> Floats:
        within = self._rank <= self.group_positives[self._group]
        return self._over_positives(self._sum(self._chance, within))

    def precision_at(self, cutoff: int) -> Floats:
        return self._sum(self._chance, self._rank <= cutoff) / cutoff


class Ranked(Hits):
    """Rows by group and falling score, in blocks of tied rows. `groups` has dense codes."""

    def __init__(
        self, positive: Bools, scores: Floats, groups: Ints | None = None, first_wins: bool = False
    ) -> None:
        """With `first_wins`, of two equal scores the earlier row ranks higher, and none tie."""
        rows = len(scores)
        self.order, is_new = _ranked_rows(scores, groups)
        self.positive = positive[self.order]
        self.group_rows = np.array([rows]) if groups is None else np.bincount(groups)
        group_starts = np.cumsum(self.group_rows) - self.group_rows
        is_new[group_starts] = True
        is_new = np.append(is_new, True)
        self.tied_share = 1 - np.count_nonzero(is_new[:-1] & is_new[1:]) / rows
        # The order of neighbouring negatives changes nothing, so they count as one block too.
        ties = np.flatnonzero(is_new | first_wins)
        tie = np.searchsorted(ties, np.flatnonzero(self.positive), side="right")
        is_edge = np.zeros(rows + 1, bool)
        is_edge[0] = is_edge[ties[tie - 1]] = is_edge[ties[tie]] = True
        self.starts = np.flatnonzero(is_edge[:-1])
        self.sizes = np.diff(self.starts, append=rows)
        #: Positives above each row, and in all.
        self.seen = np.zeros(rows + 1, np.int32)
        np.cumsum(self.positive, out=self.seen[1:])
        self.positives = np.diff(self.seen[self.starts], append=self.seen[-1])

        blocks = np.flatnonzero(self.positives)
        starts, sizes, found = self.starts[blocks], self.sizes[blocks], self.positives[blocks]
        group = np.searchsorted(group_starts, starts, side="right") - 1
        super().__init__(len(group_starts), group, starts - group_starts[group], sizes, found)
