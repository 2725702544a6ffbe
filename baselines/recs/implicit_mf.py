"""Confidence-weighted matrix factorisation (Hu, Koren and Volinsky 2008)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
lazy from scipy import sparse

from seqbench.baselines.item_vectors import Vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count

_STEPS_IN_TRAINING, _STEPS_FROM_NOTHING = 3, 15


def solved(
    extra: sparse.csr_array, fixed: Vectors, start: Vectors, ridge: float, steps: int
) -> Vectors:
    """Conjugate gradients on every row's least squares at once.

    An entry of `extra` is a preference of 1, with that much confidence above the usual 1.
    """
    gram = fixed.T @ fixed + ridge * np.eye(fixed.shape[1], dtype=np.float32)
    row, met = np.repeat(np.arange(len(start)), np.diff(extra.indptr)), fixed[extra.indices]

    def spread(values: Vectors) -> Vectors:
        return np.asarray(
            sparse.csr_array((values, extra.indices, extra.indptr), extra.shape) @ fixed
        )

    def applied(vectors: Vectors) -> Vectors:
        return np.asarray(vectors @ gram + spread(extra.data * np.vecdot(vectors[row], met)))

    vectors = start
    direction = residual = spread(extra.data + 1) - applied(start)
    for _ in range(steps):
        size, moved = np.vecdot(residual, residual), applied(direction)
        length = (size / np.vecdot(direction, moved).clip(1e-20))[:, None]
        vectors, residual = vectors + length * direction, residual - length * moved
        direction = (
            residual + (np.vecdot(residual, residual) / size.clip(1e-20))[:, None] * direction
        )
    return vectors


@dataclass(frozen=True)
class ImplicitMfSettings(TunedSettings):
    factors: Count = 32
    confidence: Amount = 10
    ridge: Amount = 30
    sweeps: Count = 10


class ImplicitMf(TunedRanker[ImplicitMfSettings]):
    """Alternating least squares on implicit feedback; a user's vector comes from their history."""

    settings_type = ImplicitMfSettings
    choices: ClassVar = FOR_QUERIES | {
        "ridge": (10, 30, 100),
        "confidence": (3, 10, 30),
        "factors": (32, 64),
    }

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        by_user = histories.matrix() * np.float32(chosen["confidence"])
        by_item, random = by_user.T.tocsr(), np.random.default_rng(self.context.seed)
        users = np.zeros((len(histories), chosen["factors"]), np.float32)
        items = random.standard_normal((histories.items, chosen["factors"]), np.float32) / 10
        for _ in range(chosen["sweeps"]):
            users = solved(by_user, items, users, chosen["ridge"], _STEPS_IN_TRAINING)
            items = solved(by_item, users, items, chosen["ridge"], _STEPS_IN_TRAINING)
        return {"vectors": items}

    def scorer(self) -> Scorer:
        items, chosen = self.learned["vectors"], self.learned["chosen"]

        def scores(histories: Histories) -> Vectors:
            extra = histories.matrix(chosen["half_life"]) * np.float32(chosen["confidence"])
            nothing = np.zeros((len(histories), items.shape[1]), np.float32)
            users = solved(extra, items, nothing, chosen["ridge"], _STEPS_FROM_NOTHING)
            return np.asarray(users @ items[: histories.wanted].T)

        return scores
