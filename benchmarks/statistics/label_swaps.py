"""The permutation test for labels: two systems swap their predictions row by row."""

from collections.abc import Sequence

import numpy as np

from seqbench.benchmarks.arrays import Floats, Ints, dense
from seqbench.benchmarks.metrics.f1 import Confusion, f1
from seqbench.benchmarks.statistics.paired import (
    RESAMPLES,
    SEED,
    TOLERANCE,
    Significance,
    share_as_extreme,
)

_MOST_ROWS_ENUMERATED = 13
# Past these the test is slow, and so many rows differ that the paired t-test is sound.
_MOST_ROWS = 20_000
_MOST_CELLS = 1_500
_MOST_SLOTS = 500
_WORD_BITS = 64
#: The draws are spared if the chance that any of them is as extreme as the data is below this.
_NEGLIGIBLE = 1e-5


def _reach(both: Confusion, cells: Ints, counts: Ints, macro: bool, named: Sequence[int]) -> float:
    """A difference that no draw exceeds, but for a negligible chance, by Hoeffding's inequality.

    A swap puts one system u hits and v guesses above a slot's means h and m, and the other as far
    below. Their F1s then differ by 4 (u / m - v h / m²) / (1 - v² / m²), which is a sum of random
    signs but for the divisor.
    """
    slots = len(both.slot_keys)
    moved = (np.eye(slots)[cells[:, 2]] - np.eye(slots)[cells[:, 1]]) / 2
    gained = moved * np.eye(slots)[cells[:, 0]]
    deviations = np.sqrt(2 * np.log(2 * (1 + 2 * slots) * RESAMPLES / _NEGLIGIBLE))

    def largest(by_cell: Floats) -> Floats:
        likely = deviations * np.sqrt(counts @ by_cell**2)
        possible = counts @ np.abs(by_cell)
        return np.asarray(np.minimum(likely, possible))

    if not macro:
        return float(largest(gained @ (4 / both.group_rows[both.slot_group])))
    hits, mentions = both.hits / 2, (both.in_gold + both.guessed) / 2
    stray = largest(moved) / mentions
    if stray.max() >= 1:  # a label may drop out of one system's average
        return np.inf
    share = both.among(named) / (len(named) or np.bincount(both.slot_group)[both.slot_group])
    terms = 4 * share * (gained / mentions - moved * hits / mentions**2)
    return float(largest(terms.sum(1)) + largest(terms) @ (stray**2 / (1 - stray**2)))


def _heads(tosses: Ints) -> Ints:
    """For each resample, how many of each count of coins come up heads. A coin is a random bit."""
    bits = np.random.PCG64(SEED).random_raw((RESAMPLES, len(tosses)))
    bits >>= (_WORD_BITS - tosses).astype(np.uint64)
    return np.asarray(np.bitwise_count(bits))


def swap_test(
    groups: Ints, gold: Ints, a: Ints, b: Ints, macro: bool, named: Sequence[int] = ()
) -> Significance | None:
    """Draws how many rows of each (group, gold, a, b) cell swap. None if the table is too big."""
    differ = np.flatnonzero(a != b)
    if len(differ) > _MOST_ROWS:
        return None
    if not len(differ):
        return Significance(1.0, "label swaps, enumerated")
    # Groups where the systems agree throughout add nothing to the difference.
    touched = np.isin(groups, groups[differ])
    groups, gold, a, b = groups[touched], gold[touched], a[touched], b[touched]
    both = Confusion(np.tile(groups, 2), np.tile(gold, 2), np.concatenate([a, b]))
    if (slots := len(both.slot_keys)) > _MOST_SLOTS:
        return None
    truth = both.gold_slot[both.cell_of_row[: len(gold)]]
    first, second = np.split(both.guess_slot[both.cell_of_row], 2)
    lower, shape = np.minimum(first, second), (slots,) * 3
    keys = np.ravel_multi_index((truth, lower, np.maximum(first, second)), shape)
    cell_of_row, keys = dense(keys[a != b])
    if len(keys) > _MOST_CELLS:
        return None
    cells, counts = np.column_stack(np.unravel_index(keys, shape)), np.bincount(cell_of_row)

    in_group = np.eye(len(both.group_rows))[both.slot_group]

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

    observed = float(difference(*counts_of(first)))
    exhaustive = len(differ) <= _MOST_ROWS_ENUMERATED
    test = f"label swaps, {'enumerated' if exhaustive else 'sampled'}"
    if exhaustive:
        cells = np.repeat(cells, counts, axis=0)
        swapped: Ints = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    elif abs(observed) - 2 * TOLERANCE > _reach(both, cells, counts, macro, named):
        return Significance(1 / (RESAMPLES + 1), test)
    else:
        words = -(-counts // _WORD_BITS)
        cells, tosses = np.repeat(cells, words, axis=0), np.full(words.sum(), _WORD_BITS)
        tosses[words.cumsum() - 1] -= words * _WORD_BITS - counts
        swapped = _heads(tosses)
    # Whole numbers this small are exact in float32.
    one_hot, weights = np.eye(slots, dtype=np.float32), swapped.astype(np.float32)
    moved = one_hot[cells[:, 2]] - one_hot[cells[:, 1]]
    guessed, hits = counts_of(lower)
    outcomes = difference(
        guessed + weights @ moved, hits + weights @ (moved * one_hot[cells[:, 0]])
    )
    return Significance(share_as_extreme(outcomes, observed, exhaustive), test)
