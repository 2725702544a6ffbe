"""Binomial diversity (Vargas et al. 2014), in logarithms, for many users at once."""

import numpy as np

from seqbench.benchmarks.arrays import Floats, Ints

ALPHA = 0.5
#: Stands for a probability of 0, whose logarithm would spoil every sum that it is part of.
_TINY = 1e-300


def log_absences(chances: Floats, lengths: Ints | int) -> Floats:
    """Each genre's term in the logarithm of coverage, should a list lack it."""
    # A genre that has no chance is no part of the user's set of genres.
    genres = np.count_nonzero(chances, axis=1).clip(1)
    missed = np.log((1 - chances).clip(_TINY))
    draws = (lengths / genres)[:, None]
    return np.asarray(missed * draws)


def log_tails(chances: Floats, lengths: Ints | int, most: int) -> Floats:
    """log P(X >= k given X > 0), by user, genre and k from 0 to `most`, where it is 0 for k < 2.

    It is undefined for a genre that has no chance. The limit, in which a second item of that genre
    is all but impossible, stands in.
    """
    k, n = np.arange(1, most + 1), np.reshape(lengths, (-1, 1, 1))
    p = chances.clip(1e-12, 1 - 1e-12)[..., None]
    ways = np.log(((n - k + 1) / k).clip(_TINY)).cumsum(-1)
    masses = np.exp(ways + k * np.log(p) + (n - k) * np.log1p(-p))
    tails = masses[..., ::-1].cumsum(-1)[..., ::-1].clip(_TINY)
    return np.pad(np.log(tails / tails[..., :1]), ((0, 0), (0, 0), (1, 0)))


def at_counts(tails: Floats, counts: Ints) -> Floats:
    return np.take_along_axis(tails, counts[..., None], 2)[..., 0]


def non_redundancy(log_tail_sums: Floats, genres_present: Floats) -> Floats:
    return np.asarray(np.exp(log_tail_sums / genres_present.clip(1)) * (genres_present > 0))


def binomial_parts(counts: Ints, lengths: Ints, chances: Floats) -> tuple[Floats, Floats]:
    """Coverage and non-redundancy, from how many items of each genre each user's list has."""
    coverage = np.exp((log_absences(chances, lengths) * (counts == 0)).sum(1))
    tails = at_counts(log_tails(chances, lengths, int(lengths.max())), counts)
    return coverage, non_redundancy(tails.sum(1), (counts > 0).sum(1, dtype=float))
