"""Lists of items between their two forms: a column of lists, and a matrix of codes."""

from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.benchmarks.arrays import Bools, Floats, Ints, places_in

type Matrix = npt.NDArray[Any]

#: A list is a row of these, filled up with `NO_ITEM` at the lowest score.
LISTED = np.dtype([("item", np.int32), ("score", np.float64)])
NO_ITEM = -1


def owners(lists: pl.Series) -> Ints:
    """For each entry of the lists in turn, the number of its list."""
    return np.repeat(np.arange(len(lists)), lists.list.len().fill_null(0).to_numpy())


def places(owner: Ints) -> Ints:
    """For each entry, its place in its list. `owner` is sorted."""
    counts = np.bincount(owner)
    return np.arange(len(owner)) - (counts.cumsum() - counts)[owner]


def item_codes(items: pl.Series, catalogue: pl.Series) -> Ints:
    """Places in `catalogue`, and `NO_ITEM` for what it lacks. Like ids, items are 64-bit hashes."""
    return places_in(*(side.cast(pl.String).hash().to_numpy() for side in (items, catalogue)))


def distinct_items(items: pl.Series) -> pl.Series:
    """Sorted, and without blanks."""
    return items.gather(items.hash().arg_unique()).drop_nulls().sort()


def as_matrix(lists: pl.Series, codes: Ints, scores: Floats) -> Matrix:
    """From the entries of `lists` in turn. Each list has one at least."""
    lengths = lists.list.len().to_numpy()
    matrix = np.empty((len(lists), lengths.max()), LISTED)
    filled: Bools | slice = slice(None)
    if matrix.size > len(codes):
        filled = (np.arange(lengths.max()) < lengths[:, None]).ravel()
        matrix[...] = NO_ITEM, -np.inf
    cells = matrix.reshape(-1)
    cells["item"][filled] = codes
    cells["score"][filled] = np.where(codes == NO_ITEM, -np.inf, scores)
    return matrix


def in_rank_order(lists: Matrix) -> Matrix:
    """Ties go to the item that comes first in the catalogue."""
    return np.take_along_axis(lists, np.lexsort((lists["item"], -lists["score"])), 1)


def as_series(lists: Matrix, catalogue: pl.Series) -> pl.Series:
    """A list of `item` and `score` for each row, as a model returns it."""
    listed = lists["item"] != NO_ITEM
    entries = pl.DataFrame(
        {"item": catalogue.gather(lists["item"].ravel().clip(0)), "score": lists["score"].ravel()}
    ).to_struct("item")
    return entries.reshape(lists.shape).arr.to_list().list.head(pl.lit(listed.sum(1)))
