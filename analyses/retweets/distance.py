"""How far apart camps are, beside what chance gives in a network with the same degrees."""

import igraph
import numpy as np
import polars as pl
import scipy.sparse
from scipy.sparse.linalg import cg

from seqbench.analyses.retweets.camps import adjacency, find_camps
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.core.progress import track

MODULARITY, INSIDE = "modularity", "share of ties inside camps"
CONTROVERSY, STEPS = "random walk controversy", "extra steps to the other camp"
_HUBS, _STARTS, _SWAPS_A_TIE = 10, 64, 10


def controversy(links: scipy.sparse.csr_array, camps: Ints) -> float:
    """Of Garimella et al. 2018, between camps 0 and 1, solved and not sampled.

    A walk starts in either camp with equal chance, and ends at the first hub that it meets.
    """
    degrees = links.sum(1)
    by_degree = np.argsort(-degrees, kind="stable")
    ends_in_first = np.full(len(camps), np.nan)
    for camp in (0, 1):
        members = by_degree.compress(camps.take(by_degree) == camp)
        ends_in_first[members[: np.clip(len(members) // 10, 1, _HUBS)]] = 1 - camp
    free = np.isnan(ends_in_first)
    laplacian = (scipy.sparse.diags_array(degrees) - links)[free][:, free]
    pull = (links @ np.nan_to_num(ends_in_first))[free]
    scale = scipy.sparse.diags_array(1 / degrees[free])
    ends_in_first[free] = cg(laplacian, pull, rtol=1e-9, M=scale)[0]
    first, second = (ends_in_first[camps == camp].mean() for camp in (0, 1))
    return float(first / (first + second) + (1 - second) / (2 - first - second) - 1)


def _mean_steps(links: scipy.sparse.csr_array, starts: Ints) -> Floats:
    """To each account. A start is one bit of a word, so all 64 searches spread at once."""
    reached, steps = np.zeros(links.shape[0], np.uint64), np.zeros(links.shape[0])
    reached[starts] = np.uint64(1) << np.arange(len(starts), dtype=np.uint64)
    while (missing := len(starts) - np.bitwise_count(reached)).any():
        steps += missing
        reached |= np.bitwise_or.reduceat(reached[links.indices], links.indptr[:-1])
    return steps / len(starts)


def extra_steps(links: scipy.sparse.csr_array, camps: Ints, dice: np.random.Generator) -> float:
    """The mean shortest path between camps 0 and 1 less that inside them, from sampled starts."""
    extra = []
    for camp in (0, 1):
        own, other = camps == camp, camps == 1 - camp
        starts = dice.permutation(np.flatnonzero(own))[:_STARTS]
        steps = _mean_steps(links, starts)
        extra.append(steps[other].mean() - steps[own].sum() / max(1, int(own.sum()) - 1))
    return float(np.mean(extra))


def _distances(graph: igraph.Graph, camps: Ints, dice: np.random.Generator) -> list[float]:
    links = adjacency(graph)
    first, second = links.nonzero()
    whole = [graph.modularity(camps), float(np.mean(camps[first] == camps[second]))]
    if camps.max() == 0:
        return [*whole, np.nan, np.nan]
    return [*whole, controversy(links, camps), extra_steps(links, camps, dice)]


def distances(
    graph: igraph.Graph, camps: Ints, count: int, shuffles: int, dice: np.random.Generator
) -> pl.DataFrame:
    """Any sparse network can be cut into camps that look far apart, so shuffled ones are too."""
    table = pl.DataFrame(
        {
            "measure": [MODULARITY, INSIDE, CONTROVERSY, STEPS],
            "value": _distances(graph, camps, dice),
        }
    )
    chance = []
    for _ in track(range(shuffles), "Shuffling the ties", shuffles):
        shuffled = graph.copy()
        shuffled.rewire(_SWAPS_A_TIE * graph.ecount())
        shuffled = shuffled.connected_components().giant()
        most = min(count, shuffled.vcount() - 1)
        chance.append(_distances(shuffled, find_camps(shuffled, most, dice), dice))
    if not chance:
        return table.fill_nan(None)
    values = (
        pl.lit(pl.Series(np.transpose(chance))).arr.to_list().list.eval(pl.element().drop_nans())
    )
    return table.fill_nan(None).with_columns(
        shuffled=values.list.mean(), lowest=values.list.min(), highest=values.list.max()
    )
