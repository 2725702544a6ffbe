"""The hierarchical model of reader polarity, fitted by REML.

An article's slant is normal about its reader's polarity, and polarities are normal about a mean.
Readers with equally many articles enter the likelihood alike, so it is computed from a few sums
for each such count, whatever the number of readers. That makes refitting it 100 times cheap.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize.elementwise import find_root

from seqbench.benchmarks.arrays import Floats, Ints

#: The variance between readers is sought within e to this power of that within them.
_LOG_RATIO_RANGE = 40.0


@dataclass(frozen=True)
class Fit:
    """Each field holds the fit to all readers, and then the fit without each block of them."""

    mean: Floats
    #: The variances between readers and within them.
    between: Floats
    within: Floats
    #: The variance of a typical reader's mean slant, and the model's own error of `between`.
    observed: float
    between_error: float

    def polarities(self, counts: Ints, means: Floats) -> Floats:
        """Each reader's mean slant, drawn towards everyone's as far as it may be chance."""
        trust = self.between[0] / (self.between[0] + self.within[0] / counts)
        return np.asarray(self.mean[0] + trust * (means - self.mean[0]))


def without_each_block(sums: Floats) -> Floats:
    """From a row of sums a block: their total, and then the total less each block."""
    total = sums.sum(0, keepdims=True)
    return np.concatenate([total, total - sums])


def fit(counts: Ints, means: Floats, squares: Floats, blocks: Ints, block_count: int) -> Fit:
    """From each reader's articles, their mean slant and their sum of squares about that."""
    sizes, size_at = np.unique(counts, return_inverse=True)
    offset, cells = means.mean(), blocks * len(sizes) + size_at
    readers, first, second, spread = (
        without_each_block(
            np.bincount(cells, values, block_count * len(sizes)).reshape(block_count, -1)
        )
        for values in (np.ones(len(means)), means - offset, (means - offset) ** 2, squares)
    )
    freedom = readers @ sizes - 1
    # The floor keeps the ratio finite where every reader keeps to one outlet.
    inside = spread.sum(1) + 1e-14 * (second @ sizes) + 1e-30

    def profile(log_ratio: Floats, rows: Ints) -> tuple[Floats, Floats, Floats]:
        """The mean and the variance within at this ratio, and the slope of the deviance."""
        weights = sizes / (1 + np.exp(log_ratio)[..., None] * sizes)
        total = np.vecdot(weights, readers[rows])
        mean = np.vecdot(weights, first[rows]) / total
        centre = mean[..., None]
        apart = (second[rows] - 2 * centre * first[rows] + centre**2 * readers[rows]).clip(0)
        within = (inside[rows] + np.vecdot(weights, apart)) / freedom[rows]
        slope = total - np.vecdot(weights**2, readers[rows] / total[..., None])
        return mean, within, 1 - np.vecdot(weights**2, apart) / within / slope

    rows = np.arange(block_count + 1)
    ends = np.full(len(rows), -_LOG_RATIO_RANGE), np.full(len(rows), _LOG_RATIO_RANGE)
    root = find_root(
        lambda *at: profile(*at)[2], ends, args=(rows,), tolerances={"xatol": 1e-10, "xrtol": 0}
    )
    # With no root, the readers differ no more than chance would have them.
    log_ratio = np.where(root.success, root.x, -np.inf)
    mean, within, _ = profile(log_ratio, rows)
    between = within * np.exp(log_ratio)
    precision = 1 / (between[0] + within[0] / sizes)
    information = readers[0] @ precision**2
    observed = float(readers[0] @ precision / information)
    return Fit(mean + offset, between, within, observed, float(np.sqrt(2 / information)))
