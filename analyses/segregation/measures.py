"""Segregation, spread within readers and exposure to the other side, by kind and channel.

The model's errors come from a jackknife over blocks of readers. Every kind and channel leaves out
the same blocks, so their differences have intervals too, and none relies on slants being normal.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl

from seqbench.analyses.segregation.channels import DIRECT, NAMED_CHANNELS
from seqbench.analyses.segregation.kinds import NEWS, OPINION
from seqbench.analyses.segregation.polarity import Fit, fit, without_each_block
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.statistics.estimate import Mean, score
from seqbench.benchmarks.statistics.student import critical_t

ALL = "all"
SEGREGATION = "Segregation"
WITHIN = "Spread within readers"
EXPOSURE = "Exposure to the other side"
MEASURES = (SEGREGATION, WITHIN, EXPOSURE)
DIFFERENCES = "Each channel less direct"
_BLOCKS = 100

#: A measure, a kind and a channel.
type _Key = tuple[str, str, str]


@dataclass(frozen=True)
class _Estimate:
    #: On all readers, and then without each block.
    values: Floats
    low: float
    high: float


def _error(values: Floats) -> float:
    return math.sqrt((len(values) - 2) * values[1:].var())


def _spreads(model: Fit, t: float) -> tuple[_Estimate, _Estimate]:
    # A variance errs by a factor. That between readers can be 0, so it is what readers' means
    # show, chance included, that takes the factor.
    error = max(_error(model.between), model.between_error)
    factors = np.exp(np.array([-t, t]) * error / model.observed)
    between = (model.between[0] + model.observed * (factors - 1)).clip(0)
    within = model.within[0] * np.exp(np.array([-t, t]) * _error(model.within) / model.within[0])
    return (
        _Estimate(np.sqrt(2 * model.between), *np.sqrt(2 * between)),
        _Estimate(np.sqrt(model.within), *np.sqrt(within)),
    )


def _exposure(readers: pl.DataFrame, block_count: int) -> _Estimate:
    shares = (readers["crossed"] / readers["partisan"]).to_numpy()
    count, total = (
        without_each_block(np.bincount(readers["block"], weights, block_count).astype(float))
        for weights in (None, shares)
    )
    interval = score(Mean(shares))
    return _Estimate(total / count, interval.low or 0, interval.high or 1)


def _sums(articles: pl.DataFrame, centre: float, neutral: float) -> pl.DataFrame:
    """A row for each reader, kind and channel. Readers are numbered in order of their names."""
    slant = pl.col("slant")
    # A reader's side is judged without the article at hand, which would always favour its own.
    side = (slant.sum().over("reader") - slant).round(9).sign()
    is_partisan = (slant.abs() > neutral) & (pl.len().over("reader") > 1)
    return (
        articles.select("kind", "channel", pl.col("reader").rank("dense") - 1, slant - centre)
        .with_columns(partisan=is_partisan, crossed=is_partisan * (1 - side * slant.sign()) / 2)
        .with_columns(count=1, second=slant**2)
        .group_by("reader", "kind", "channel")
        .sum()
        # So that later sums add in one order, and every run gives the same digits.
        .sort("reader", "kind", "channel")
    )


def _readers(sums: pl.DataFrame, kind: str, channel: str) -> pl.DataFrame:
    chosen = {name: value for name, value in [("kind", kind), ("channel", channel)] if value != ALL}
    readers = sums.filter(True, **chosen).drop("kind", "channel").group_by("reader").sum()
    mean = pl.col("slant") / pl.col("count")
    squares = (pl.col("second") - pl.col("slant") * mean).clip(0)
    return readers.sort("reader").with_columns(
        mean=mean, squares=squares, block=pl.col("reader") % _BLOCKS
    )


def _is_enough(readers: pl.DataFrame, fewest: int) -> bool:
    return len(readers) >= fewest and readers["block"].n_unique() > 2


def _difference(a: _Estimate, b: _Estimate) -> tuple[float, float, float]:
    """Zou and Donner's interval, which keeps the skew of the two that it is made from."""
    errors = _error(a.values), _error(b.values)
    shared = errors[0] ** 2 + errors[1] ** 2 - _error(a.values - b.values) ** 2
    correlation = shared / (2 * errors[0] * errors[1]) if min(errors) > 0 else 0.0

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(0, x**2 + y**2 - 2 * correlation * x * y))

    first, second = a.values[0], b.values[0]
    return (
        first - second,
        first - second - reach(first - a.low, b.high - second),
        first - second + reach(a.high - first, second - b.low),
    )


def _tables(backing: dict[_Key, int], found: dict[_Key, _Estimate]) -> dict[str, pl.DataFrame]:
    rows: dict[str, list[tuple[object, ...]]] = {name: [] for name in MEASURES}
    differences = []
    for (name, kind, channel), readers in sorted(
        backing.items(), key=lambda at: MEASURES.index(at[0][0])
    ):
        own, direct = found.get((name, kind, channel)), found.get((name, kind, DIRECT))
        interval = (own.values[0], own.low, own.high) if own else (None,) * 3
        rows[name].append((kind, channel, readers, *interval))
        if own and direct and channel not in (ALL, DIRECT):
            differences.append((name.lower(), kind, channel, *_difference(own, direct)))
    cell: dict[str, type[pl.DataType]] = {"kind": pl.String, "channel": pl.String}
    figures = dict.fromkeys(("value", "low", "high"), pl.Float64)
    columns = cell | {"readers": pl.Int64} | figures
    tables = {name: pl.DataFrame(rows[name], columns, orient="row") for name in MEASURES}
    if differences:
        columns = {"measure": pl.String, **cell, **figures}
        tables[DIFFERENCES] = pl.DataFrame(differences, columns, orient="row")
    return tables


def measure(
    articles: pl.DataFrame, centre: float, neutral: float, fewest_readers: int
) -> tuple[dict[str, pl.DataFrame], pl.DataFrame]:
    """The tables, and each reader's polarity. What rests on too few readers is null."""
    sums, names = _sums(articles, centre, neutral), articles["reader"].unique().sort()
    block_count, polarity = (
        min(_BLOCKS, len(names)),
        pl.Series([None] * len(names), dtype=pl.Float64),
    )
    backing: dict[_Key, int] = {}
    found: dict[_Key, _Estimate] = {}
    for cell in product((ALL, NEWS, OPINION), (ALL, *NAMED_CHANNELS)):
        readers = _readers(sums, *cell)
        repeated = readers.filter(pl.col("count") > 1)
        partisan = readers.filter(pl.col("partisan") > 0)
        backing[SEGREGATION, *cell] = backing[WITHIN, *cell] = len(repeated)
        backing[EXPOSURE, *cell] = len(partisan)
        if _is_enough(repeated, fewest_readers):
            counts, means, squares, blocks = (
                readers[name].to_numpy() for name in ("count", "mean", "squares", "block")
            )
            model = fit(counts, means, squares, blocks, block_count)
            t = critical_t(repeated["block"].n_unique() - 1)
            found[SEGREGATION, *cell], found[WITHIN, *cell] = _spreads(model, t)
            if cell == (ALL, ALL):
                polarity = pl.Series(centre + model.polarities(counts, means))
        if _is_enough(partisan, fewest_readers):
            found[EXPOSURE, *cell] = _exposure(partisan, block_count)
    return _tables(backing, found), pl.DataFrame({"reader": names, "polarity": polarity})
