"""Accuracy, macro-F1 and calibration of verdicts, some of which are refusals."""

from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.factcheck.labels import NOT_ENOUGH, TRUTHS
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.metrics.f1 import Confusion
from seqbench.benchmarks.statistics.estimate import score

_LABELS = pl.Enum([*TRUTHS, NOT_ENOUGH])


def agreement(gold: pl.Series, said: pl.Series) -> dict[str, float | None]:
    """Macro-F1 is over the labels in gold, so a refusal is a miss and not one more label."""
    true, guessed = (x.cast(_LABELS).to_physical().cast(int).to_numpy() for x in (gold, said))
    confusion = Confusion(np.zeros(len(gold), np.int64), true, guessed)
    accuracy = score(confusion.accuracy())
    return {
        "accuracy": accuracy.value,
        "low": accuracy.low,
        "high": accuracy.high,
        "macro_f1": confusion.macro_f1(np.unique(true).tolist()).value,
    }


def reliability(rows: pl.DataFrame) -> pl.DataFrame:
    """The verdicts that were given, in bands of confidence that are 0.1 wide."""
    band = (pl.col("confidence") * 10).floor().clip(upper_bound=9)
    return (
        rows.filter(pl.col("verdict") != NOT_ENOUGH)
        .group_by(band=band)
        .agg(
            pl.len(),
            pl.col("confidence").mean(),
            right=pl.col("verdict").eq(pl.col("label")).mean(),
        )
        .sort("band")
    )


def calibration(rows: pl.DataFrame) -> dict[str, Any]:
    """The Brier scores are over the claims of known truth, with or without a verdict."""
    bands = reliability(rows).with_columns(ece=(pl.col("confidence") - pl.col("right")).abs())
    means = {
        name: float(np.average(bands[name], weights=bands["len"])) if len(bands) else None
        for name in ("confidence", "right", "ece")
    }
    known = rows.filter(pl.col("label").is_in(TRUTHS))
    truth = known["label"].to_numpy()[:, None] == np.array(TRUTHS)

    def brier(chances: Floats) -> float:
        return float(np.square(chances - truth).sum(1).mean())

    return {
        "verdicts": bands["len"].sum(),
        **means,
        "brier": brier(known["chances"].to_numpy()) if len(known) else None,
        "brier_of_shares": brier(truth.mean(0)) if len(known) else None,
    }
