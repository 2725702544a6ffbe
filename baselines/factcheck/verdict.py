"""The verdict step: stances into the chances of each verdict, or a refusal to give one."""

from dataclasses import dataclass

import numpy as np
import polars as pl
lazy import scipy.special
lazy from sklearn.linear_model import LogisticRegression

from seqbench.baselines.factcheck.labels import MIXED, NOT_ENOUGH, REFUTED, SUPPORTED, TRUTHS
from seqbench.baselines.factcheck.stances import PIECES, QUALIFIES, REFUTES, SUPPORTS, UNRELATED
from seqbench.benchmarks.arrays import Floats

#: A verdict needs a piece with one of these stances. Most checked claims are false, so without
#: this rule any claim would be refuted on no evidence.
BACKED_BY = {SUPPORTED: [SUPPORTS], MIXED: [SUPPORTS, QUALIFIES, REFUTES], REFUTED: [REFUTES]}
LEAST_CONFIDENCE = 0.5
#: PolitiFact's claims in MultiFC: of all the collections, the most like those of a debate.
POLITICIANS = "pomt"
_PENALTY = 1.0


def evidence_features(pieces: pl.DataFrame, claims: int) -> pl.DataFrame:
    """A row a claim: `features`, and the `stances` that its pieces take."""
    weight, ruling, stance = map(pl.col, ("relevance", "ruling", "stance"))
    signs = [pl.col(name) * ruling.is_null() for name in ("entails", "contradicts")]
    signs += [ruling.eq_missing(truth) for truth in TRUTHS]
    features = [
        *((weight * sign).max() for sign in signs),
        *((weight * sign).sum() / 2 for sign in signs),
        *((stance == side).any() for side in (SUPPORTS, REFUTES)),
        weight.max(),
        weight.sum() / PIECES,
    ]
    names = [f"feature {at}" for at in range(len(features))]
    found = (
        pieces.filter(stance != UNRELATED)
        .group_by("row")
        .agg(*(f.cast(float).alias(n) for f, n in zip(features, names, strict=True)), stance)
    )
    rows = pl.DataFrame({"row": pl.int_range(claims, dtype=pl.UInt32, eager=True)})
    return rows.join(found, "row", "left", maintain_order="left").select(
        features=pl.concat_arr(pl.col(names).fill_null(0)), stances=stance.fill_null([])
    )


@dataclass(frozen=True)
class VerdictModel:
    """Multinomial logistic regression, with a row of weights for each of `TRUTHS`.

    Collections differ in how many of their claims are false, so each has its own biases.
    """

    weights: list[list[float]]
    biases: dict[str, list[float]]

    @classmethod
    def fit(cls, examples: pl.DataFrame) -> VerdictModel:
        """From `features`, `collection` and `label`. A claim of unknown truth teaches nothing."""
        known = examples.filter(pl.col("label").is_in(TRUTHS))
        names, features = sorted(set(known["collection"])), known["features"].to_numpy()
        belongs = known["collection"].to_numpy()[:, None] == np.array(names)
        fitted = LogisticRegression(alpha=_PENALTY, max_iter=1000).fit(
            np.hstack([features, belongs]), [TRUTHS.index(label) for label in known["label"]]
        )
        weights, shifts = np.hsplit(fitted.coef_, [features.shape[1]])
        biases = (shifts.T + fitted.intercept_).tolist()
        return cls(weights.tolist(), dict(zip(names, biases, strict=True)))

    def chances(self, claims: pl.DataFrame, collection: str) -> Floats:
        odds = claims["features"].to_numpy() @ np.array(self.weights).T + self.biases[collection]
        return np.asarray(scipy.special.softmax(odds, 1))

    def verdicts(self, claims: pl.DataFrame, collection: str = POLITICIANS) -> pl.DataFrame:
        """The `likeliest` truth and its `confidence`, the `verdict`, and all `chances`."""
        chances = self.chances(claims, collection)
        likeliest = pl.Series([TRUTHS[at] for at in chances.argmax(1)], dtype=pl.String)
        backing = pl.col("likeliest").replace_strict(BACKED_BY, return_dtype=pl.List(pl.String))
        is_backed = backing.list.set_intersection("stances").list.len() > 0
        rows = claims.select("stances", likeliest=likeliest, confidence=chances.max(1))
        return rows.with_columns(
            chances=chances,
            verdict=pl.when(is_backed, pl.col("confidence") >= LEAST_CONFIDENCE)
            .then("likeliest")
            .otherwise(pl.lit(NOT_ENOUGH)),
        ).drop("stances")
