"""Pairs of tags that are worth a look, found without comparing all pairs."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import scipy.sparse
from sklearn.cluster import MiniBatchKMeans

from seqbench.baselines.lists import largest
from seqbench.baselines.news.tagging import Sparse
from seqbench.benchmarks.arrays import run_starts, sort_with_order
from seqbench.benchmarks.item_lists import Matrix, places
from seqbench.core.progress import track

#: The two tags' numbers.
type Pairs = tuple[Matrix, Matrix]

_SPELLED_ALIKE, _USED_ALIKE = 8, 3
_TAGS_A_SUBWORD, _LEAST_OVERLAP = 100, 0.15
_TAGS_A_CLUSTER, _CLUSTERS_SEARCHED = 500, 3
_AT_ONCE = 2048


def _strongest(matrix: Sparse, count: int) -> Sparse:
    """Each row's largest entries, which are 32-bit floats above 0."""
    cells = matrix.tocoo()
    falling = ~cells.data.view(np.uint32)
    keys = cells.row.astype(np.uint64) << 32 | falling
    _, order = sort_with_order(keys << 32 - matrix.shape[0].bit_length())
    kept = order[places(cells.row[order]) < count]
    return scipy.sparse.csr_array(
        (cells.data[kept], (cells.row[kept], cells.col[kept])), cells.shape
    )


def spelled_alike(subwords: Sparse) -> Iterator[Pairs]:
    """By an inverted index, in which a subword keeps only the tags that it weighs most in."""
    index = _strongest(subwords.T.tocsr(), _TAGS_A_SUBWORD)
    starts = range(0, subwords.shape[0], _AT_ONCE)
    for start in track(starts, "Finding tags spelled alike", len(starts)):
        overlaps = subwords[start : start + _AT_ONCE] @ index
        overlaps.data[overlaps.data < _LEAST_OVERLAP] = 0
        overlaps.eliminate_zeros()
        nearest = _strongest(overlaps, _SPELLED_ALIKE + 1).tocoo()
        yield nearest.row + start, nearest.col


def _rows_holding(numbers: Matrix) -> dict[int, Matrix]:
    order = np.argsort(numbers, None, stable=True)
    held, starts = np.unique(numbers.ravel()[order], return_index=True)
    return dict(zip(held.tolist(), np.split(order // numbers.shape[1], starts[1:]), strict=True))


def used_alike(vectors: Matrix, tags: Matrix) -> Iterator[Pairs]:
    """Among `tags`, each against the members of the clusters that are nearest to it."""
    if len(tags) < 2:
        return
    vectors = vectors[tags]
    means = MiniBatchKMeans(len(tags) // _TAGS_A_CLUSTER + 1, n_init=1, random_state=0).fit(vectors)
    # There are more clusters for more tags, so all the distances at once would be quadratic.
    blocks = np.array_split(vectors, len(tags) // _AT_ONCE + 1)
    searched = np.vstack([largest(-means.transform(own), _CLUSTERS_SEARCHED) for own in blocks])
    members_of, seekers_of = _rows_holding(means.labels_[:, None]), _rows_holding(searched)
    for cluster, members in track(members_of.items(), "Finding tags used alike", len(members_of)):
        seekers = seekers_of.get(cluster, members[:0])
        for part in np.array_split(seekers, len(seekers) // _AT_ONCE + 1):
            nearest = members[largest(vectors[part] @ vectors[members].T, _USED_ALIKE + 1)]
            yield tags[part].repeat(nearest.shape[1]), tags[nearest.ravel()]


def same_key(keys: pl.Series, wanted: pl.Series) -> Pairs:
    """Each tag with the first few whose key is the one that it wants."""
    firsts = keys.to_frame("key").with_row_index("b").group_by("key").head(_SPELLED_ALIKE)
    pairs = wanted.to_frame("key").with_row_index("a").join(firsts, "key")
    return pairs["a"].to_numpy(), pairs["b"].to_numpy()


def distinct(found: list[Pairs]) -> Pairs:
    """Each pair once, with the tag to keep second."""
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*found, strict=True))
    keys = np.sort((np.maximum(a, b) << 32 | np.minimum(a, b))[a != b])
    keys = keys[run_starts(keys)]
    return keys >> 32, keys & 0xFFFFFFFF
