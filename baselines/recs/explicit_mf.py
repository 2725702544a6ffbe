"""Matrix factorisation of ratings, the model that Hu et al. 2008 set out from."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
lazy from scipy import sparse

from seqbench.baselines.item_vectors import Vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count
from seqbench.core.errors import InputError


def fitted_rows(ratings: sparse.csr_array, fixed: Vectors, ridge: float) -> Vectors:
    """Each row's factors and, last, its bias, by ridge regression on its stored entries alone."""
    inputs, size = np.pad(fixed[:, :-1], ((0, 0), (0, 1)), constant_values=1), fixed.shape[1]
    rated, left = ratings.copy(), ratings.copy()
    rated.data[:], left.data = 1, ratings.data - fixed[ratings.indices, -1]
    grams = rated @ (inputs[:, :, None] * inputs[:, None]).reshape(len(inputs), -1)
    grams = grams.reshape(-1, size, size) + max(ridge, 1e-3) * np.eye(size, dtype=np.float32)
    return np.asarray(np.linalg.solve(grams, (left @ inputs)[..., None])[..., 0], np.float32)


def _ratings(histories: Histories, mean: float) -> sparse.csr_array:
    rated = histories.where(~np.isnan(histories.detail("weight")))
    return rated.spread(rated.detail("weight") - mean)


@dataclass(frozen=True)
class ExplicitMfSettings(TunedSettings):
    factors: Count = 16
    ridge: Amount = 30
    sweeps: Count = 8


class ExplicitMf(TunedRanker[ExplicitMfSettings]):
    """Lists the items with the highest predicted rating. What was not rated teaches it nothing."""

    settings_type, needs = ExplicitMfSettings, ("history", "user")
    choices: ClassVar = {"ridge": (3, 10, 30, 100, 300), "factors": (4, 16)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        weights = histories.detail("weight")
        if len(np.unique(weights[~np.isnan(weights)])) < 2:
            raise InputError("explicit-mf needs ratings that differ. Try implicit-mf.")
        by_user = _ratings(histories, mean := float(np.nanmean(weights)))
        by_item, random = by_user.T.tocsr(), np.random.default_rng(self.context.seed)
        items = random.standard_normal((histories.items, chosen["factors"] + 1), np.float32) / 10
        for _ in range(chosen["sweeps"]):
            items = fitted_rows(
                by_item, fitted_rows(by_user, items, chosen["ridge"]), chosen["ridge"]
            )
        return {"vectors": items, "mean": mean}

    def scorer(self) -> Scorer:
        items, mean = self.learned["vectors"], self.learned["mean"]

        def stars(histories: Histories) -> Vectors:
            users = fitted_rows(_ratings(histories, mean), items, self.learned["chosen"]["ridge"])
            return np.asarray(users[:, :-1] @ items[:, :-1].T + items[:, -1] + users[:, -1:] + mean)

        return stars
