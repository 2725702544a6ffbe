"""One score from many features of a row's candidates: a softmax regression, and trees on top.

Trees alone are poor at adding up scores, and there are few questions to learn from.
"""

from collections.abc import Callable

import numpy as np
lazy import lightgbm
lazy from scipy.optimize import minimize
lazy from scipy.special import log_softmax, softmax

from seqbench.baselines.model import Learned
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.benchmarks.item_lists import Matrix

_RIDGE, _STEPS, _BARRED = 30, 40, -1e4
_OPTIONS = {
    "learning_rate": 0.1,
    "num_leaves": 8,
    "feature_fraction": 0.4,
    "lambda_l2": 30,
    "min_data_in_leaf": 100,
    "min_sum_hessian_in_leaf": 5,
    "max_bin": 63,
    "verbose": -1,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,
}


def _tamed(features: Matrix) -> Matrix:
    """Standardised scores have long tails."""
    return np.asarray(np.arcsinh(np.nan_to_num(features)))


def _for_trees(features: Matrix, linear: Matrix) -> Matrix:
    return np.concatenate([features, linear[..., None]], -1).reshape(linear.size, -1)


def fit_combination(
    features: Matrix, is_open: Bools, answers: Matrix, weights: Floats, rounds: int, seed: int
) -> Learned:
    """`features` is questions by candidates by features. Each question has an answer among them."""
    shares, barred = answers / answers.sum(1, keepdims=True), np.float32(_BARRED) * ~is_open
    weights, tamed = (weights / weights.mean())[:, None], _tamed(features)
    # What is the same for all of a question's candidates cannot order them.
    tamed -= tamed.mean(1, keepdims=True)
    spread = tamed.std((0, 1)).clip(1e-4)
    tamed /= spread

    def loss(slopes: Floats) -> tuple[float, Floats]:
        logs = log_softmax(tamed @ slopes.astype(np.float32) + barred, 1)
        errors = ((np.exp(logs) - shares) * weights).astype(np.float32)
        value = -(weights * shares * logs).sum() + _RIDGE * slopes @ slopes / 2
        return value, np.tensordot(errors, tamed) + _RIDGE * slopes

    found = minimize(
        loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}
    )
    slopes = (found.x / spread).astype(np.float32)
    linear = _tamed(features) @ slopes

    def gradients(added: Matrix, _: object) -> tuple[Floats, Floats]:
        chances = softmax(linear + added.reshape(linear.shape) + barred, 1)
        return ((chances - shares) * weights).ravel(), (chances * (1 - chances) * weights).ravel()

    options = _OPTIONS | {"objective": gradients, "seed": seed}
    trees = lightgbm.train(options, lightgbm.Dataset(_for_trees(features, linear)), rounds)
    return {"slopes": slopes, "trees": trees.model_to_string()}


def combination(learned: Learned) -> Callable[[Matrix], Matrix]:
    trees = lightgbm.Booster(model_str=learned["trees"])

    def scores(features: Matrix) -> Matrix:
        linear = _tamed(features) @ learned["slopes"]
        added = trees.predict(_for_trees(features, linear), raw_score=True)
        return np.asarray(linear + np.reshape(added, linear.shape))

    return scores
