"""From scores for a whole catalogue to each row's best items."""

from collections.abc import Callable, Mapping

import numpy as np
import polars as pl

from seqbench.benchmarks.item_lists import LISTED, NO_ITEM, Matrix, as_series, in_rank_order
from seqbench.benchmarks.kinds.list_tables import MAX_ITEMS
from seqbench.core.errors import InputError, listed

_SCORES_AT_ONCE = 4_000_000


def last_place(scores: Matrix, count: int) -> Matrix:
    """Each row's `count`th largest score, as a column."""
    # From the far end, a partition is ten times slower on rows that are mostly zeros.
    return -np.partition(-scores, count - 1, 1)[:, count - 1, None]


def largest(scores: Matrix, count: int) -> Matrix:
    """The columns of each row's `count` largest scores, from left to right.

    Of those that tie for the last places the first are taken. `argpartition` takes others on
    another kind of CPU.
    """
    count = min(count, scores.shape[1])
    least = last_place(scores, count)
    taken = scores >= least
    spare = np.count_nonzero(taken, 1) - count
    for row in spare.nonzero()[0]:
        tied = np.flatnonzero(scores[row] == least[row])
        taken[row, tied[-spare[row] :]] = False
    columns: Matrix = np.flatnonzero(taken) % scores.shape[1]
    return columns.reshape(len(scores), count)


def _best(scores: Matrix) -> Matrix:
    items = largest(scores, MAX_ITEMS)
    lists = np.empty(items.shape, LISTED)
    lists["item"], lists["score"] = items, np.take_along_axis(scores, items, 1)
    lists["item"][lists["score"] == -np.inf] = NO_ITEM
    return in_rank_order(lists)


def best_items(scores: Callable[[slice], Matrix], rows: int, catalogue: pl.Series) -> pl.Series:
    """`scores` gives a stretch of the rows. An item at minus infinity is never listed."""
    size = max(1, _SCORES_AT_ONCE // len(catalogue))
    stretches = (slice(start, min(rows, start + size)) for start in range(0, rows, size))
    return as_series(np.concatenate([_best(scores(at)) for at in stretches]), catalogue)


def by_domain[Part](
    rows: pl.DataFrame, parts: Mapping[str, Part], lists: Callable[[pl.DataFrame, Part], pl.Series]
) -> pl.Series:
    """Each row's list, from the part of a model that serves its `domain`."""
    if unknown := sorted(set(rows["domain"].cast(pl.String).fill_null("")) - parts.keys()):
        raise InputError(f"The model has the domains {listed(parts)}, not {listed(unknown)}.")
    groups = rows.with_row_index("row").partition_by("domain")
    found = pl.concat(lists(group, parts[group["domain"][0]]) for group in groups)
    return found.gather(pl.concat(group["row"] for group in groups).arg_sort())


def items_met(rows: pl.DataFrame) -> pl.Series:
    """Each liked or played item in the rows' answers and pasts, as often as it occurs."""
    answers = rows["item"].explode()
    if isinstance(answers.dtype, pl.Struct):  # a user's own task may grade its items
        answers = answers.struct["item"].filter(answers.struct["grade"] > 0)
    parts = [answers]
    if "history" in rows:
        history = rows["history"].explode().struct.unnest()
        parts.append(history.filter("liked")["item"])
    if "sessions" in rows:
        parts.append(rows["sessions"].explode().struct["played"].explode())
    return pl.concat(part.cast(pl.String) for part in parts).drop_nulls().rename("item")


def by_frequency(items: pl.Series) -> pl.DataFrame:
    """`item` and `count`, the most frequent first."""
    return items.value_counts().sort("count", "item", descending=[True, False])
