"""The top of a stack: a logistic regression, and boosted trees that also see its output."""

from typing import Any

import numpy as np

from seqbench.baselines.linear import fit_logistic, log_odds
from seqbench.baselines.model import Learned
from seqbench.baselines.trees import fit_trees, tree_log_odds
from seqbench.benchmarks.arrays import Floats


def fit_blend(
    smooth: Floats,
    raw: Floats,
    labels: Any,
    weights: Floats | None,
    alpha: float,
    seed: int,
    **trees: Any,
) -> Learned:
    """The regression reads `smooth`, which may have no gaps; the trees read `raw`."""
    linear = fit_logistic(smooth, labels, alpha, weights, solver="newton-cholesky")
    features = np.column_stack([raw, log_odds(linear, smooth)])
    return {
        "linear": linear,
        "trees": fit_trees(features, labels, seed=seed, weights=weights, **trees),
    }


def blend_log_odds(learned: Learned, smooth: Floats, raw: Floats) -> Floats:
    linear = log_odds(learned["linear"], smooth)
    return (linear + tree_log_odds(learned["trees"], np.column_stack([raw, linear]))) / 2
