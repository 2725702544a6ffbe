"""The context of each entry of a history, and of the request that follows it, as numbers."""

import numpy as np
import polars as pl

from seqbench.baselines.lists import by_frequency
from seqbench.baselines.recs.interactions import Histories
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.benchmarks.item_lists import item_codes

_HOUR, _DAY = 3_600, 86_400
_PAUSES = (1, 5, 15, 60, 600, _HOUR, _DAY, 7 * _DAY)
_MOST_CONTEXTS = 1_000
#: The pause, the sixth of the day, the weekday and the log's own context. In each, 0 is unknown.
ASPECTS = 4


def _column(rows: pl.DataFrame, name: str, dtype: type[pl.DataType]) -> pl.Series:
    return rows.get_column(name, default=pl.repeat(None, len(rows), eager=True)).cast(dtype)


def contexts_of(histories: Histories) -> list[str]:
    met = _column(histories.details, "context", pl.String).drop_nulls().rename("item")
    return by_frequency(met)["item"].head(_MOST_CONTEXTS).to_list()


def values_an_aspect(contexts: list[str]) -> int:
    return 1 + max(len(_PAUSES) + 1, len(contexts))


def _numbered(rows: pl.DataFrame, pause: Floats, contexts: list[str]) -> Ints:
    time = _column(rows, "time", pl.Float64).to_numpy()
    own = item_codes(_column(rows, "context", pl.String), pl.Series(contexts, dtype=pl.String))
    band = np.where(np.isnan(pause), np.nan, np.searchsorted(_PAUSES, pause, "right"))
    aspects = np.column_stack([band, time // (4 * _HOUR) % 6, time // _DAY % 7, own])
    return np.asarray(np.nan_to_num(aspects + 1), np.int64)


def pauses(histories: Histories) -> Floats:
    """The seconds from each history's last entry to its request."""
    times, asked = np.append(histories.detail("time"), np.nan), histories.requests
    last = np.where(np.diff(histories.starts) > 0, histories.starts[1:] - 1, -1)
    return np.asarray(_column(asked, "time", pl.Float64).to_numpy() - times[last])


def of_entries(histories: Histories, contexts: list[str]) -> Ints:
    pause = np.diff(histories.detail("time"), prepend=np.nan)
    pause[np.diff(histories.user, prepend=-1) > 0] = np.nan
    return _numbered(histories.details, pause, contexts)


def of_requests(histories: Histories, contexts: list[str]) -> Ints:
    return _numbered(histories.requests, pauses(histories), contexts)
