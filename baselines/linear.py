"""Logistic regression whose fitted state is plain arrays, which can be saved."""

from typing import Any

import numpy as np
lazy from sklearn.linear_model import LogisticRegression

from seqbench.baselines.model import Learned
from seqbench.benchmarks.arrays import Floats


def fit_logistic(
    features: Any, labels: Any, alpha: float, weights: Any = None, **options: Any
) -> Learned:
    model = LogisticRegression(alpha=alpha, max_iter=1000, **options).fit(features, labels, weights)
    return {"weights": model.coef_[0], "bias": float(model.intercept_[0])}


def log_odds(learned: Learned, features: Any) -> Floats:
    return np.asarray(features @ learned["weights"] + learned["bias"], np.float64)
