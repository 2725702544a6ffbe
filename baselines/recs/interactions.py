"""Users' histories as flat arrays and sparse matrices."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
lazy from scipy import sparse

from seqbench.baselines.model import Learned
from seqbench.benchmarks.arrays import Bools, Ints
from seqbench.benchmarks.item_lists import NO_ITEM, Matrix, item_codes, owners, places


@dataclass(frozen=True)
class Histories:
    """The entries of all users in turn, oldest first. Items outside the catalogue are left out."""

    #: Where each user's entries begin, and where the last one's end.
    starts: Ints
    item: Ints
    liked: Bools
    #: The entries' fields, such as `weight` and `time`.
    details: pl.DataFrame
    #: For each user, what is known of the moment at which they ask: `time` and `context`.
    requests: pl.DataFrame
    catalogue: pl.Series
    #: How many items, from the catalogue's start, can be listed. The others are on the side:
    #: another domain's items, or the words of a title.
    wanted: int
    side_weight: float = 1

    @classmethod
    def of(cls, history: pl.Series, catalogue: pl.Series, wanted: int | None = None) -> Self:
        entries = history.explode().struct.unnest()
        codes = item_codes(entries["item"], catalogue)
        starts = owners(history).searchsorted(np.arange(len(history) + 1))
        liked = entries["liked"].fill_null(True).to_numpy()
        requests = pl.DataFrame({"row": np.arange(len(history))})
        size = len(catalogue) if wanted is None else wanted
        return cls(starts, codes, liked, entries, requests, catalogue, size).where(codes != NO_ITEM)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, users: slice | Ints) -> Self:
        if isinstance(users, slice):
            starts = self.starts[users.start : users.stop + 1]
            whole = self._with(slice(starts[0], starts[-1]), starts - starts[0])
        else:
            lengths = np.diff(self.starts)[users]
            row = np.repeat(np.arange(len(users)), lengths)
            whole = self._with(
                self.starts[users][row] + places(row), np.append(0, lengths.cumsum())
            )
        return replace(whole, requests=self.requests[users])

    def _with(self, entries: slice | Ints, starts: Ints) -> Self:
        item, liked, details = self.item[entries], self.liked[entries], self.details[entries]
        return replace(self, starts=starts, item=item, liked=liked, details=details)

    def where(self, kept: Bools) -> Self:
        """The same users, with only some of their entries."""
        if kept.all():
            return self
        return self._with(np.flatnonzero(kept), np.append(0, kept.cumsum())[self.starts])

    @property
    def items(self) -> int:
        return len(self.catalogue)

    @property
    def user(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @property
    def is_wanted(self) -> Bools:
        return np.asarray(self.item < self.wanted)

    @property
    def age(self) -> Ints:
        """How many of its user's entries come after each."""
        return np.asarray(self.starts[1:][self.user] - 1 - np.arange(len(self.item)))

    def counts(self) -> Ints:
        """How many users have had each item that can be listed."""
        return np.bincount(self.item, minlength=self.wanted)[: self.wanted]

    def detail(self, name: str) -> Matrix:
        """A number for each entry, which is NaN where the log does not have it."""
        column = self.details.get_column(name, default=None)
        if column is None:
            return np.full(len(self.item), np.nan)
        return np.asarray(column.cast(pl.Float64))

    def spread(self, values: Matrix) -> sparse.csr_array:
        """Users by items, from a value for each entry."""
        entries = (values.astype(np.float32), self.item, self.starts)
        return sparse.csr_array(entries, (len(self), self.items), copy=True)

    def matrix(self, half_life: float = 0, unliked: float = 0.5) -> sparse.csr_array:
        """Users by items. A weight halves every `half_life` entries back in time, or at 0 never."""
        weights = np.where(self.liked, 1, unliked)
        if half_life:
            weights = weights * 0.5 ** (self.age / half_life)
        if self.side_weight != 1:
            weights = weights * np.where(self.is_wanted, 1, self.side_weight)
        return self.spread(weights)

    def without_seen(self, scores: Matrix) -> Matrix:
        """Also without the items on the side."""
        own = self.is_wanted
        scores[self.user[own], self.item[own]] = -np.inf
        return scores[:, : self.wanted]


def as_learned(matrix: sparse.csr_array) -> Learned:
    parts = {"values": matrix.data, "columns": matrix.indices, "starts": matrix.indptr}
    return parts | {"shape": list(map(int, matrix.shape))}


def as_sparse(learned: Learned) -> sparse.csr_array:
    parts = (learned["values"], learned["columns"], learned["starts"])
    return sparse.csr_array(parts, tuple(learned["shape"]))


def as_shares(matrix: sparse.sparray) -> sparse.csr_array:
    """Each row adds up to 1, unless it is empty."""
    return sparse.csr_array(sparse.diags_array(1 / matrix.sum(1).clip(1e-12)) @ matrix)
