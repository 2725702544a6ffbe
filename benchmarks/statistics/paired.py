"""Two-sided paired tests, and Holm's adjustment."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.statistics.estimate import Estimate, Mean, Score
from seqbench.benchmarks.statistics.student import critical_t, two_sided_p

ALPHA = 0.05
RESAMPLES = 9_999
SEED = 0
#: Differences closer than this are ties, and a tie counts against significance.
TOLERANCE = 1e-12
_MOST_UNITS_ENUMERATED = 20
_MOST_UNITS_RESAMPLED = 2_000


@dataclass(frozen=True)
class Significance:
    p: float
    test: str
    #: Where the test has few outcomes: the least p that any two systems could get.
    smallest_p: float | None = None


def share_as_extreme(outcomes: Floats, observed: float, exhaustive: bool) -> float:
    """A sample of outcomes counts the observed one too, so that p is never 0."""
    count = int(np.count_nonzero(np.abs(outcomes) >= abs(observed) - TOLERANCE))
    return (count + (not exhaustive)) / (len(outcomes) + (not exhaustive))


def _sign_flip_test(differences: Floats) -> Significance:
    units = len(differences)
    smallest = min(1.0, 2.0 ** (1 - units)) if units <= _MOST_UNITS_ENUMERATED else None
    differences = differences[np.abs(differences) > TOLERANCE]
    observed = float(differences.sum())
    if len(differences) > _MOST_UNITS_RESAMPLED:
        z = abs(observed) / math.sqrt(differences @ differences)
        return Significance(math.erfc(z / math.sqrt(2)), "sign flips, normal limit")
    sizes = np.sort(np.abs(differences))
    if len(sizes) > _MOST_UNITS_ENUMERATED:
        random = np.random.default_rng(SEED)
        outcomes = np.zeros(RESAMPLES)
        for start in range(0, len(sizes), 8):  # a random byte picks the signs of eight units
            signed = _signed_sums(sizes[start : start + 8])
            outcomes += signed[random.integers(len(signed), size=RESAMPLES)]
        return Significance(share_as_extreme(outcomes, observed, False), "sign flips, sampled")
    p = share_as_extreme(_signed_sums(sizes), observed, True)
    return Significance(p, "sign flips, enumerated", smallest)


def _signed_sums(sizes: Floats) -> Floats:
    outcomes = np.zeros(1)
    for size in sizes:
        outcomes = np.concatenate([outcomes + size, outcomes - size])
    return outcomes


def paired_test(difference: Estimate) -> Significance:
    if isinstance(difference, Mean):
        return _sign_flip_test(difference.parts.astype(np.float64))
    size = abs(difference.value or 0)
    if size <= TOLERANCE or difference.freedom < 1:
        return Significance(1.0, "paired t")
    if difference.variance <= TOLERANCE**2:
        # Every unit agrees, which chance brings about as often as that many equal signs.
        return Significance(min(1.0, 2.0 ** (1 - difference.trials)), "paired t")
    t = size / math.sqrt(difference.variance)
    return Significance(two_sided_p(t, difference.freedom), "paired t")


def difference_interval(difference: Estimate) -> Score:
    value = difference.value
    if value is None or difference.freedom < 1:
        return Score(value)
    reach = critical_t(difference.freedom) * math.sqrt(difference.variance)
    return Score(value, max(-1.0, value - reach), min(1.0, value + reach))


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[at]))
        adjusted[at] = floor
    return adjusted
