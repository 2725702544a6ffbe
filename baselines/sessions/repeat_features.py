"""Where a session's tracks recur. A track comes again after a step back, or a restart."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.baselines.sessions.boosting import behaviour
from seqbench.baselines.sessions.play_features import HALF, tracks_of
from seqbench.benchmarks.arrays import Bools, Ints, factorize
from seqbench.benchmarks.item_lists import owners, places

type Table = npt.NDArray[np.float32]

_SHIFTS = range(-3, 4)
#: The place of `skip_2` in `behaviour`.
_SKIP = 1


def _padded(lists: pl.Series, values: npt.ArrayLike, width: int) -> Table:
    owner, values = owners(lists), np.asarray(values)
    table = np.full((len(lists), width, *values.shape[1:]), np.nan, np.float32)
    table[owner, places(owner)] = values
    return table


def _nearest(same: Bools, distances: Ints) -> Table:
    """The least positive distance at which `same` holds, over its last axis."""
    least = np.where(same & (distances > 0), distances, 99).min(-1)
    return np.where(least == 99, np.nan, least).astype(np.float32)


@dataclass(frozen=True)
class Recurrences:
    """By session and position. Padding follows, which positions before the first wrap round to."""

    plays: Table
    seen: Ints
    lengths: Ints
    #: Steps back to the track's last play and on to its next, and to any track's that recurs.
    ago: Table
    due: Table
    others: Table

    @classmethod
    def of(cls, sessions: pl.DataFrame) -> Self:
        history, listed = sessions["history"].list.tail(HALF), tracks_of(sessions)
        lengths = listed.list.len().to_numpy().astype(int)
        width = lengths.max() + len(_SHIFTS)
        tracks = _padded(listed, factorize(listed.explode())[0], width)
        named = (
            value.cast(pl.Float32).alias(str(at)) for at, value in enumerate(behaviour(pl.col))
        )
        plays = history.explode().struct.unnest().select(named).to_numpy()
        same, steps = tracks[:, :, None] == tracks[:, None], np.arange(width, dtype=np.int8)
        back = steps[:, None] - steps
        ago, due = _nearest(same, back), _nearest(same, -back)
        others = [
            _nearest(recurs[:, None], way) for recurs in (ago > 0, due > 0) for way in (back, -back)
        ]
        seen = history.list.len().to_numpy().astype(int)
        counts = [same.sum(2), (ago > 0).cumsum(1), (ago > 0)[:, ::-1].cumsum(1)[:, ::-1]]
        return cls(
            _padded(history, plays, width),
            seen,
            lengths,
            ago,
            due,
            np.stack([*others, *counts], 2, dtype=np.float32),
        )

    def seen_skips(self) -> Bools:
        return np.asarray(self.plays[..., _SKIP] == 1)

    def features(self, earlier: int = 0, steps: int | None = None) -> tuple[Table, Ints, Ints]:
        """For the first `steps` tracks after a cut `earlier` than the real one.

        Also gives each row's session and position.
        """
        cut = self.seen - earlier
        counts = (self.lengths - cut).clip(max=steps) * (cut > 0)
        session = np.repeat(np.arange(len(cut)), counts)
        step = places(session) if len(session) else session
        at, last = cut[session] + step, cut[session] - 1
        known = np.where(
            (np.arange(self.plays.shape[1]) < cut[:, None])[..., None], self.plays, np.nan
        )
        means = np.nansum(known, 1) / cut.clip(1)[:, None]
        skips = known[..., _SKIP]
        changes = np.nansum(np.abs(np.diff(skips)), 1) / (cut - 1).clip(1)
        decay = 0.7 ** (cut[:, None] - np.arange(skips.shape[1])).clip(0)
        lately = np.nansum(skips * decay, 1) / (decay * ~np.isnan(skips)).sum(1).clip(1e-9)
        ago = self.ago[session, at]
        earlier = at - np.nan_to_num(ago)
        before = np.where(ago > 0, earlier, -1)
        columns = [
            *(step, at, self.lengths[session] - at, self.lengths[session]),
            *(means[session], known[session, last], known[session, last - 1], changes[session]),
            *(lately[session], *(skips[session, last - back] for back in (2, 3, 4))),
            *(d[session, at + shift] for d in (self.ago, self.due) for shift in _SHIFTS),
            *(self.others[session, at], self.ago[session, last], self.due[session, last]),
            known[session, before.astype(int)],
        ]
        return np.column_stack(columns).astype(np.float32), session, at
