"""The permutation test for labels: two systems swap their predictions row by row."""

from collections.abc import Sequence

import numpy as np

from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.benchmarks.metrics.f1 import Confusion, f1
from seqbench.benchmarks.statistics.paired import RESAMPLES, SEED, Significance, share_as_extreme

_MOST_ROWS_ENUMERATED = 13
# Past these the test is slow, and so many rows differ that the paired t-test is sound.
_MOST_ROWS = 20_000
_MOST_CELLS = 1_500
_MOST_SLOTS = 500


def swap_test(
    groups: Ints, gold: Ints, a: Ints, b: Ints, macro: bool, named: Sequence[int] = ()
) -> Significance | None:
    """Draws how many rows of each (group, gold, a, b) cell swap. None if the table is too big."""
    differ = np.flatnonzero(a != b)
    if len(differ) > _MOST_ROWS:
        return None
    # Groups where the systems agree throughout add nothing to the difference.
    touched = np.isin(groups, groups[differ])
    if not touched.any():
        return Significance(1.0, "label swaps, enumerated")
    groups, gold, a, b = groups[touched], gold[touched], a[touched], b[touched]
    both = Confusion(np.tile(groups, 2), np.tile(gold, 2), np.concatenate([a, b]))
    slots = len(both.slot_keys)
    truth = both.gold_slot[both.cell_of_row[: len(gold)]]
    first, second = np.split(both.guess_slot[both.cell_of_row], 2)
    ordered = np.stack([truth, np.minimum(first, second), np.maximum(first, second)], axis=1)
    cells, counts = np.unique(ordered[a != b], axis=0, return_counts=True)
    if len(cells) > _MOST_CELLS or slots > _MOST_SLOTS:
        return None

    one_hot, in_group = np.eye(slots), np.eye(len(both.group_rows))[both.slot_group]

    def measured(guessed: Floats, hits: Floats) -> Floats:
        if not macro:
            return np.asarray((hits @ in_group / (both.group_rows / 2)).sum(-1))
        mentions = both.in_gold / 2 + guessed
        totals = f1(hits, mentions) * both.among(named) @ in_group
        return np.asarray((totals / (len(named) or (mentions > 0) @ in_group)).sum(-1))

    def difference(guessed: Floats, hits: Floats) -> Floats:
        """Given one system's counts; the other has the rest."""
        return measured(guessed, hits) - measured(both.guessed - guessed, both.hits - hits)

    def counts_of(guess: Ints) -> tuple[Floats, Floats]:
        right = guess[guess == truth]
        return np.bincount(guess, minlength=slots) * 1.0, np.bincount(right, minlength=slots) * 1.0

    exhaustive = len(differ) <= _MOST_ROWS_ENUMERATED
    if exhaustive:
        cells = np.repeat(cells, counts, axis=0)
        swapped = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    else:
        swapped = np.random.default_rng(SEED).binomial(counts, 0.5, (RESAMPLES, len(cells)))
    moved = one_hot[cells[:, 2]] - one_hot[cells[:, 1]]
    guessed, hits = counts_of(ordered[:, 1])
    outcomes = difference(
        guessed + swapped @ moved, hits + swapped @ (moved * one_hot[cells[:, 0]])
    )
    p = share_as_extreme(outcomes, float(difference(*counts_of(first))), exhaustive)
    return Significance(p, f"label swaps, {'enumerated' if exhaustive else 'sampled'}")
