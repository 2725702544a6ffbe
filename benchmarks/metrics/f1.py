"""Macro-F1 and accuracy, within groups and then averaged, from the cells of a confusion table."""

from collections.abc import Sequence

import numpy as np

from seqbench.benchmarks.arrays import Bools, Floats, Ints, dense, sums
from seqbench.benchmarks.statistics.estimate import Linearised


def f1(hits: Floats, mentions: Floats) -> Floats:
    """`mentions` counts a label in gold and in predictions. Where it is absent, F1 adds nothing."""
    return 2 * hits / np.maximum(mentions, 1)


class Confusion:
    """Counts of (group, gold label, predicted label). A slot is one label of one group."""

    def __init__(self, groups: Ints, gold: Ints, predicted: Ints) -> None:
        self.labels = labels = int(max(gold.max(), predicted.max())) + 1
        keys = (groups.astype(np.int64) * labels + gold) * labels + predicted
        self.cell_of_row, cells = dense(keys)
        self.counts = np.bincount(self.cell_of_row).astype(np.float64)
        gold_keys, guess = np.divmod(cells, labels)
        guess_keys = gold_keys // labels * labels + guess
        slots, self.slot_keys = dense(np.concatenate([gold_keys, guess_keys]))
        self.gold_slot, self.guess_slot = np.split(slots, 2)
        self.slot_group, _ = dense(self.slot_keys // labels)
        self.group = self.slot_group[self.gold_slot]
        self.right = self.gold_slot == self.guess_slot
        size = len(self.slot_keys)
        self.hits = sums(self.gold_slot, self.counts * self.right, size)
        self.in_gold = sums(self.gold_slot, self.counts, size)
        self.guessed = sums(self.guess_slot, self.counts, size)
        self.group_rows = sums(self.group, self.counts)

    def accuracy(self) -> Linearised:
        hits, rows = sums(self.slot_group, self.hits), self.group_rows
        without = (hits[self.group] - self.right) / np.maximum(rows[self.group] - 1, 1)
        return self._jackknife(hits / rows, without)

    def among(self, named: Sequence[int]) -> Bools:
        """Which slots count, where a task names the labels to average. If it names none, all."""
        return np.isin(self.slot_keys % self.labels, named) | (not named)

    def macro_f1(self, named: Sequence[int] = ()) -> Linearised:
        """A `named` label that a group lacks scores 0 there, as in SemEval's scorer."""
        mentions, counts = self.in_gold + self.guessed, self.among(named)
        scores = f1(self.hits, mentions) * counts
        total, present = sums(self.slot_group, scores), np.bincount(self.slot_group)
        if named:
            present[:] = len(named)
        # Leaving out a row changes its gold label's score and, if it is wrong, its guess's.
        total_without, present_without = total[self.group], present[self.group]
        for slot, hits_lost, mentions_lost in (
            (self.gold_slot, self.right, 1 + self.right),
            (self.guess_slot, 0, ~self.right),
        ):
            left = mentions[slot] - mentions_lost
            changed = f1(self.hits[slot] - hits_lost, left) * counts[slot]
            total_without = total_without + changed - scores[slot]
            present_without = present_without - (left == 0) * (not named)
        return self._jackknife(total / present, total_without / np.maximum(present_without, 1))

    def _jackknife(self, by_group: Floats, without_row: Floats) -> Linearised:
        """`without_row` is, for each cell, its group's score with one of the cell's rows gone."""
        value, rows, group = float(by_group.mean()), self.group_rows, self.group
        centre = sums(group, self.counts * without_row) / rows
        parts = (centre[group] - without_row) * np.sqrt(1 - 1 / rows)[group]
        # A group of one row shows no spread of its own, so it counts as a draw about the mean.
        parts = np.where(rows[group] == 1, by_group[group] - value, parts) / len(rows)
        # Small groups make the variance itself uncertain. Welch's degrees of freedom allow for
        # that in normal data; for hits and misses, simulation gives 95% at three times as many.
        welch = (1 / rows).sum() ** 2 / (1 / (rows**2 * np.maximum(rows - 1, 1))).sum()
        freedom = min(3 * welch, rows.sum() - 1)
        trials = len(rows) ** 2 / float((1 / rows).sum())
        return Linearised(value, parts[self.cell_of_row], freedom, trials)
