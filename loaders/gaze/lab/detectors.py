"""I-VT and I-DT (Salvucci and Goldberg 2000). Each gives its fixations' first and last samples.

Tests hold them to pymovements, whose import alone takes longer than a whole import of ours.
"""

import numpy as np
import numpy.typing as npt
import polars as pl

type Array = npt.NDArray[np.float64]
type Spans = npt.NDArray[np.intp]


def by_velocity(velocities: Array, threshold: float) -> Spans:
    """Runs of two or more samples that are slower than `threshold`."""
    is_slow = np.sqrt(velocities[:, 0] ** 2 + velocities[:, 1] ** 2) < threshold
    edges = np.flatnonzero(np.diff(is_slow, prepend=False, append=False))
    spans: Spans = edges.reshape(-1, 2) - [0, 1]
    return spans[spans[:, 1] > spans[:, 0]]


def _last_sample(points: Array, first: int, least: int, threshold: float) -> int:
    """The sample at which a fixation's width and height together reach `threshold`."""
    length = 4 * least
    while True:
        window = points[first : first + length]
        spread = (np.maximum.accumulate(window) - np.minimum.accumulate(window)).sum(1)
        end = max(least - 1, int(spread.searchsorted(threshold)))
        if end < length:
            return min(first + end, len(points) - 1)
        length *= 4


def by_dispersion(points: Array, least: int, threshold: float) -> Spans:
    """Windows of `least` evenly spaced samples within `threshold`, grown until they reach it."""
    extents = (pl.Series(axis) for axis in points.T)
    width, height = (axis.rolling_max(least) - axis.rolling_min(least) for axis in extents)
    firsts = np.flatnonzero((width + height).to_numpy() <= threshold) - least + 1
    spans, last = [], -1
    while (at := firsts.searchsorted(last + 1)) < len(firsts):
        last = _last_sample(points, firsts[at], least, threshold)
        spans.append((firsts[at], last))
    return np.array(spans, np.intp).reshape(-1, 2)
