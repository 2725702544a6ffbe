"""Skip metrics. A session is an integer: a leading 1, then a bit a track, set for a miss."""

import numpy as np
import numpy.typing as npt

from seqbench.benchmarks.arrays import Bools, Floats, Ints

MAX_TRACKS = 62
_MOST_TABULATED = 1 << 16


def leading_bit(sessions: Ints) -> Ints:
    smeared = sessions.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        if sessions.max() >> shift:
            smeared |= smeared >> shift
    return smeared - (smeared >> 1)


def lengths(sessions: Ints) -> npt.NDArray[np.int8]:
    return np.bitwise_count(leading_bit(sessions) - 1).astype(np.int8)


def right_at(misses: Ints, tracks: npt.NDArray[np.int8], position: int) -> Bools:
    """Whether the track at `position`, counted from 1, exists and was predicted rightly."""
    return np.asarray((tracks >= position) & (misses >> (tracks - position).clip(0) & 1 == 0))


def _average_accuracy(misses: Ints) -> Floats:
    tracks = lengths(misses)
    total, hits = np.zeros(len(misses)), np.zeros(len(misses), np.int8)
    for position in range(1, int(tracks.max()) + 1):
        right = right_at(misses, tracks, position)
        hits += right
        total += right * hits / position
    return total / np.maximum(tracks, 1)


def average_accuracy(misses: Ints) -> Floats:
    # Short sessions have few patterns, and each is worked out once.
    patterns = int(misses.max()) + 1
    if patterns > _MOST_TABULATED:
        return _average_accuracy(misses)
    return _average_accuracy(np.arange(patterns).clip(1))[misses]
