"""A row of features for each claim and each label that its site could give it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.claims.evidence import Evidence
from seqbench.baselines.claims.mentions import mention_features
from seqbench.baselines.claims.verdicts import GRADES, grade_of, truth_of
from seqbench.baselines.claims.views import apply_ridge, cross_fit_ridge, views
from seqbench.baselines.model import Learned
from seqbench.baselines.reference.majority import of_group
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.core.progress import track

_FOLDS = 5
_ALPHAS = {
    "claim": 2.0,
    "metadata": 2.0,
    "evidence": 2.0,
    "checks": 0.5,
    "all": 1.0,
    "vectors": 1.0,
}
VIEWS = tuple(_ALPHAS)
#: The views from which all sites together learn the shared grades.
_SHARED_VIEWS = ("evidence", "checks", "all", "vectors")


def _site_table(counts: dict[str, int]) -> pl.DataFrame:
    total = sum(counts.values())
    return pl.DataFrame(
        {
            "label": list(counts),
            "prior": [count / total for count in counts.values()],
            "grade": list(map(grade_of, counts)),
            "truth": list(map(truth_of, counts)),
            "site size": total,
            "site labels": len(counts),
        }
    )


def _departures(rows: pl.DataFrame, table: pl.DataFrame) -> Floats:
    """One-hot labels less their site's prior, so that a regression learns what is new."""
    return np.asarray(
        (rows["label"].to_numpy()[:, None] == table["label"].to_numpy()) - table["prior"].to_numpy()
    )


def candidates(
    rows: pl.DataFrame, evidence: Evidence, learned: Learned, seed: int | None = None
) -> pl.DataFrame:
    """`row`, `label` and features. `learned` holds each site's label `counts`.

    With a `seed`, the regressions are fitted into `learned`, and a claim's features come from
    ones that did not see it.
    """
    matrices = views(rows, evidence, learned.setdefault("tfidf", {}))
    ridges = learned.setdefault("ridges", {})
    folds = np.random.default_rng(seed).permutation(len(rows)) % _FOLDS
    tables = {
        site: _site_table(of_group(learned["counts"], site))
        for site in rows["site"].unique().sort()
    }
    rows_of = {site: (rows["site"] == site).to_numpy() for site in tables}

    def regress(name: str, view: str, own: Bools, targets: Callable[[], Floats]) -> Floats:
        key, features = f"{name}/{view}", matrices[view][own]
        if seed is None:
            return apply_ridge(ridges[key], features)
        ridges[key], outputs = cross_fit_ridge(features, targets(), _ALPHAS[view], folds[own])
        return outputs

    def grade_departures() -> Floats:
        targets = np.zeros((len(rows), len(GRADES) + 1))
        for site, table in tables.items():
            meaning = np.column_stack([np.eye(len(GRADES))[table["grade"]], table["truth"]])
            targets[rows_of[site]] = _departures(rows.filter(rows_of[site]), table) @ meaning
        return targets

    everyone = np.ones(len(rows), bool)
    shared = {view: regress("shared", view, everyone, grade_departures) for view in _SHARED_VIEWS}
    parts = []
    for site, table in track(tables.items(), "Regressions by site", len(tables)):
        own, prior, truth = rows_of[site], table["prior"].to_numpy(), table["truth"].to_numpy()
        features: dict[str, Any] = {}
        for view in matrices:
            lift = regress(site, view, own, lambda: _departures(rows.filter(own), table))  # noqa: B023
            features[view] = lift
            features[f"{view} lead"] = prior + lift - (prior + lift).max(1, keepdims=True)
        for view, outputs in shared.items():
            features[f"{view} grade"] = outputs[own][:, table["grade"]]
            features[f"{view} truth"] = outputs[own][:, -1:] * (truth - truth @ prior)
        grid = pl.DataFrame({"row": np.flatnonzero(own)}).join(
            table, how="cross", maintain_order="left_right"
        )
        parts.append(
            grid.with_columns(**{name: values.ravel() for name, values in features.items()})
        )

    scale = pl.DataFrame(
        [(s, label) for s in tables for label in tables[s]["label"]],
        ["site", "label"],
        orient="row",
    )
    relevance = pl.col("relevance")
    support = evidence.snippets.group_by("row").agg(
        pl.col("similarity", "in_title", "in_text").max(),
        snippets=pl.len(),
        first_rank=pl.col("rank").min(),
        checks_found=pl.col("checks").sum(),
        best_check=relevance.filter("checks").max(),
        mean_relevance=relevance.mean(),
    )
    return (
        pl.concat(parts)
        .join(
            mention_features(rows, evidence.snippets, scale),
            ["row", "label"],
            "left",
            maintain_order="left",
        )
        .join(support, "row", "left", maintain_order="left")
    )
