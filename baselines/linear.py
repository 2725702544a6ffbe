"""Logistic regression whose fitted state is plain arrays, which can be saved."""

from collections.abc import Sequence
from typing import Any

import numpy as np
lazy from scipy.special import log_softmax
lazy from sklearn.linear_model import LogisticRegression

from seqbench.baselines.model import Learned
from seqbench.benchmarks.arrays import Floats


def fit_logistic(
    features: Any, labels: Any, alpha: float, weights: Any = None, **options: Any
) -> Learned:
    """Labels that are all alike, as in a fold of a small task, give every row the same score."""
    if len(seen := np.unique(labels)) == 1:
        return {"weights": np.zeros(features.shape[1]), "bias": 1.0 if seen[0] > 0 else -1.0}
    model = LogisticRegression(alpha=alpha, max_iter=1000, **options).fit(features, labels, weights)
    return {"weights": model.coef_[0], "bias": float(model.intercept_[0])}


def fit_softmax(features: Any, labels: Any, alpha: float, weights: Any = None) -> Learned:
    """For any number of labels, which are texts."""
    names, codes = np.unique(np.asarray(labels, str), return_inverse=True)
    learned = {"labels": names.tolist(), "weights": np.zeros((features.shape[1], 1)), "bias": 0}
    if len(names) == 1:
        return learned
    # L-BFGS spends its time on its own bookkeeping when there are 100,000 n-grams.
    solver = "lbfgs" if isinstance(features, np.ndarray) else "newton-cg"
    fit = LogisticRegression(alpha=alpha, solver=solver, max_iter=1000).fit(
        features, codes, weights
    )
    halves = np.array([-0.5, 0.5] if len(names) == 2 else [1])
    return learned | {
        "weights": (fit.coef_.T * halves).astype(np.float32),
        "bias": fit.intercept_ * halves,
    }


def log_chances(learned: Learned, features: Any) -> Floats:
    """A column for each of the learned `labels`."""
    return np.asarray(log_softmax(log_odds(learned, features), axis=1))


def likeliest(labels: Sequence[str], scores: Any) -> list[str]:
    return [labels[at] for at in np.argmax(scores, axis=1).tolist()]


def balancing(labels: Any, power: float = 1) -> Floats:
    """Weights of mean 1 that, at a `power` of 1, give each label the same total."""
    _, label, counts = np.unique(np.asarray(labels), return_inverse=True, return_counts=True)
    weights = counts[label] ** -float(power)
    return np.asarray(weights / weights.mean())


def log_odds(learned: Learned, features: Any) -> Floats:
    return np.asarray(features @ learned["weights"] + learned["bias"], np.float64)
