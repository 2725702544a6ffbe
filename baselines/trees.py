"""Gradient-boosted trees, which LightGBM saves as text."""

from typing import Any

import numpy as np
lazy import lightgbm

from seqbench.benchmarks.arrays import Floats


def fit_trees(
    features: Any, labels: Any, rounds: int, seed: int, weights: Any = None, **options: Any
) -> str:
    fixed = {"objective": "binary", "verbose": -1, "deterministic": True, "force_col_wise": True}
    rows = lightgbm.Dataset(features, labels, weight=weights)
    return lightgbm.train(fixed | options | {"seed": seed}, rows, rounds).model_to_string()


def tree_log_odds(trees: str, features: Any, rounds: int | None = None) -> Floats:
    booster = lightgbm.Booster(model_str=trees)
    return np.asarray(booster.predict(features, num_iteration=rounds, raw_score=True), np.float64)
