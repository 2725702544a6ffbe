"""Views of a claim (its words, metadata, evidence), and ridge regressions from them to labels."""

from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from seqbench.baselines.claims.evidence import Evidence, pooling
from seqbench.baselines.claims.fields import metadata_items
from seqbench.baselines.model import Learned
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf, side_by_side
from seqbench.benchmarks.arrays import Floats, Ints

_MONTH = r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|-\d\d-|\b\d\d/"
_OPTIONS: dict[str, dict[str, Any]] = {
    "claim": {"longest": 2, "token_pattern": r"\w+|[^\w\s]"},
    "metadata": {"token_pattern": r"\S+"},
    "evidence": {},
    "checks": {"longest": 2},
}


def _metadata(rows: pl.DataFrame) -> pl.Series:
    """With the dates, since a site's labels come and go over the years."""
    date, fields = pl.col("publish_date"), ("speaker", "checker", "category", "claim_date")
    year, month = date.str.extract(r"(?:19|20)\d\d", 0), date.str.extract(_MONTH, 0)
    parts = [
        metadata_items("checker").list.join(" "),
        "year=" + year.fill_null(""),
        "month=" + year + month,
        "day=" + date.str.replace_all(r"T?\d+:\d+\S*|\s", ""),
        *(pl.format(name + "?{}", pl.col(name).is_null()) for name in fields),
        pl.format("words={}", pl.col("claim").str.count_matches(" ").log1p().mul(2).round()),
        "opens=" + pl.col("claim").str.extract(r"\w+"),
    ]
    return rows.select(pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series()


def views(rows: pl.DataFrame, evidence: Evidence, learned: Learned) -> dict[str, Any]:
    """A matrix for each view. Vocabularies that `learned` lacks are fitted and put there."""
    host = pl.col("host").str.replace_all(r"\W", "")
    snippets = evidence.snippets.with_columns(
        words=pl.concat_str(host, "title", "text"),
        with_path=pl.concat_str(host, "path", "title", "text"),
    )
    closest = snippets.filter(pl.col("weight").rank("ordinal", descending=True).over("row") <= 5)
    checks = snippets.filter(pl.col("checks") | (pl.col("relevance") > 0.8))
    texts = {
        "claim": rows["claim"],
        "metadata": _metadata(rows),
        "evidence": closest["words"],
        "checks": checks["with_path"],
    }
    matrices = {}
    for name, own in texts.items():
        # A text of padding keeps scikit-learn from refusing an empty view.
        padded = [*own, "no text"]
        if name in learned:
            matrix = apply_tfidf(learned[name], padded)
        else:
            options = {"sublinear_tf": True, "max_features": 60_000, **_OPTIONS[name]}
            learned[name], matrix = fit_tfidf(padded, **options)
        matrices[name] = matrix[:-1]
    for name, own_snippets in {"evidence": closest, "checks": checks}.items():
        matrices[name] = pooling(own_snippets, len(rows), "weight") @ matrices[name]
    matrices["evidence"] = normalize(matrices["evidence"])
    matrices["all"] = side_by_side(*matrices.values()) / 2
    return matrices | {"vectors": evidence.vectors / 2}


def fit_ridge(features: Any, targets: Floats, alpha: float) -> Learned:
    used = (
        np.arange(features.shape[1])
        if isinstance(features, np.ndarray)
        else np.unique(features.indices)
    )
    weights = np.zeros((len(used), targets.shape[1]), np.float32)
    if len(used):
        ridge = Ridge(alpha, fit_intercept=False, tol=0.01).fit(
            features[:, used], targets.astype(np.float32)
        )
        weights[:] = ridge.coef_.T.reshape(weights.shape)
    return {"used": used.astype(np.int32), "weights": weights}


def apply_ridge(learned: Learned, features: Any) -> Floats:
    return np.asarray(features[:, learned["used"]] @ learned["weights"], np.float64)


def cross_fit_ridge(
    features: Any, targets: Floats, alpha: float, folds: Ints
) -> tuple[Learned, Floats]:
    """The regression on all rows, and for each row the output of one that did not see its fold."""
    outputs = np.zeros(targets.shape)
    for held in (folds == fold for fold in np.unique(folds)):
        if not held.all():
            outputs[held] = apply_ridge(
                fit_ridge(features[~held], targets[~held], alpha), features[held]
            )
    return fit_ridge(features, targets, alpha), outputs
