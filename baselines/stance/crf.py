"""Conditional random fields over branches and over whole trees (Zubiaga et al. 2016)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
lazy from scipy.optimize import minimize
lazy from scipy.special import logsumexp, softmax

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount
from seqbench.baselines.stance.threads import LabelsThreads, branches, parents, thread_features
from seqbench.benchmarks.arrays import Floats, Ints


@dataclass(frozen=True)
class Settings:
    #: `linear` cuts each tree into its branches.
    structure: Literal["linear", "tree"] = "tree"
    encoder: str = SMALL_ENCODER
    penalty: Amount = 10.0


class Forest:
    """Exact sum-product, for all the nodes of one depth at a time."""

    def __init__(self, parent: Ints) -> None:
        self.parent, self.levels = parent, [np.flatnonzero(parent < 0)]
        while len(below := np.flatnonzero(np.isin(parent, self.levels[-1]))):
            self.levels.append(below)

    def marginals(self, own: Floats, moves: Floats) -> tuple[float, Floats, Floats]:
        """The log-partition, each node's chances, and the expected count of each move."""
        inside, given_parent = own.copy(), []
        for nodes in self.levels[:0:-1]:
            joint = moves + inside[nodes, None, :]
            message = logsumexp(joint, axis=2)
            given_parent.append(np.exp(joint - message[..., None]))
            np.add.at(inside, self.parent[nodes], message)
        chances, counts = softmax(inside, axis=1), np.zeros_like(moves)
        for nodes, conditional in zip(self.levels[1:], given_parent[::-1], strict=True):
            pairs = chances[self.parent[nodes], :, None] * conditional
            chances[nodes], counts = pairs.sum(1), counts + pairs.sum(0)
        return float(logsumexp(inside[self.levels[0]], axis=1).sum()), chances, counts


class Crf(LabelsThreads[Settings]):
    """Zubiaga et al. 2016: a linear or tree CRF, where a reply's stance leans on its parent's."""

    settings_type = Settings

    def _graph(self, rows: pl.DataFrame) -> tuple[Forest, Ints, Floats]:
        """The forest, the row at each of its nodes, and the rows' features."""
        features = thread_features(rows, self.settings.encoder, self.learned)
        features, parent = np.column_stack([features, np.ones(len(rows))]), parents(rows)
        if self.settings.structure == "tree":
            return Forest(parent), np.arange(len(rows)), features
        row = np.concatenate(branches(parent))
        return Forest(np.where(parent[row] < 0, -1, np.arange(len(row)) - 1)), row, features

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        forest, row, features = self._graph(train)
        labels, codes = np.unique(train["label"].to_numpy(), return_inverse=True)
        size, replies = len(labels), forest.parent >= 0
        truth = np.eye(size)[codes[row]]
        true_moves = truth[forest.parent[replies]].T @ truth[replies]

        def loss(flat: Floats) -> tuple[float, Floats]:
            moves, weights = np.split(flat.reshape(-1, size), [size])
            own = (features @ weights)[row]
            partition, chances, counts = forest.marginals(own, moves)
            errors = np.zeros((len(features), size))
            np.add.at(errors, row, chances - truth)
            value = (partition - (own * truth).sum() - (moves * true_moves).sum()) / len(row)
            slope = np.vstack([counts - true_moves, features.T @ errors]).ravel() / len(row)
            penalty = self.settings.penalty / len(features)
            return value + penalty / 2 * flat @ flat, slope + penalty * flat

        start = np.zeros((size + features.shape[1]) * size)
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x
        moves, weights = np.split(best.reshape(-1, size), [size])
        self.learned |= {"labels": labels.tolist(), "moves": moves, "weights": weights}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        forest, row, features = self._graph(inputs)
        own = (features @ self.learned["weights"])[row]
        chances = np.zeros((len(inputs), own.shape[1]))
        np.add.at(chances, row, forest.marginals(own, self.learned["moves"])[1])
        return likeliest(self.learned["labels"], chances)
