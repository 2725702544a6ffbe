"""Splits a connected network into a given number of camps, for the highest modularity."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import igraph
import numpy as np
import scipy.sparse
from scipy.cluster.vq import kmeans, vq
from scipy.sparse.linalg import eigsh

from seqbench.benchmarks.arrays import Ints

_MOST_SWEEPS = 100


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    igraph.set_random_number_generator(random.Random(seed))
    try:
        yield
    finally:
        igraph.set_random_number_generator(random)


def adjacency(graph: igraph.Graph) -> scipy.sparse.csr_array:
    ends = np.array(graph.get_edgelist()).T
    half = scipy.sparse.csr_array((np.ones(ends.shape[1]), ends), shape=(graph.vcount(),) * 2)
    return half + half.T


def _spectral(links: scipy.sparse.csr_array, count: int, dice: np.random.Generator) -> Ints:
    """Regularised, as in Qin and Rohe 2013, or the vectors would pick out dangling chains."""
    degrees = links.sum(1)
    scale = scipy.sparse.diags_array((degrees + degrees.mean()) ** -0.5)
    _, vectors = eigsh(scale @ links @ scale, count, which="LA", tol=1e-4, rng=dice)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-300)
    return np.asarray(vq(vectors, kmeans(vectors, count, 3, rng=dice)[0])[0], np.int64)


def _merged(graph: igraph.Graph, count: int) -> Ints:
    """Leiden's communities, joined greedily. It is not misled by a small, dense ring of bots."""
    communities = np.array(graph.community_leiden("modularity").membership)
    if communities.max() < count:
        return communities
    coarse = graph.copy()
    coarse.es["weight"] = 1
    coarse.contract_vertices(communities.tolist())
    coarse.simplify(loops=False, combine_edges="sum")
    joined = coarse.community_fastgreedy("weight").as_clustering(count)
    return np.asarray(np.array(joined.membership)[communities])


def _polished(links: scipy.sparse.csr_array, camps: Ints, dice: np.random.Generator) -> Ints:
    """Moves accounts to the camp that gains most, half at a time so that pairs do not swap."""
    degrees, rows = links.sum(1)[:, None], np.arange(len(camps))
    for _ in range(_MOST_SWEEPS):
        member = np.eye(camps.max() + 1)[camps]
        gain = links @ member - degrees * (degrees.T @ member - degrees * member) / degrees.sum()
        would_move = gain.max(1) > gain[rows, camps] + 1e-9
        if not would_move.any():
            break
        camps = np.where(would_move & (dice.random(len(camps)) < 0.5), gain.argmax(1), camps)
    return camps


def find_camps(graph: igraph.Graph, count: int, dice: np.random.Generator) -> Ints:
    """Each account's camp, from 0 for the largest. A camp that adds no modularity is left out."""
    links = adjacency(graph)
    starts = _spectral(links, count, dice), _merged(graph, count)
    best = max((_polished(links, start, dice) for start in starts), key=graph.modularity)
    order = np.argsort(-np.bincount(best), kind="stable")
    return np.asarray(np.argsort(order)[best])
