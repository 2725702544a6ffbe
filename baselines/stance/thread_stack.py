"""Our model of reply trees: a regression on meaning, and trees on a tweet's place and parent."""

from dataclasses import dataclass

import numpy as np
import polars as pl
lazy from scipy.special import log_softmax

from seqbench.baselines.linear import fit_softmax, likeliest, log_chances
from seqbench.baselines.model import Answers, check_two_labels
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.stance.threads import (
    CUE_COUNT,
    LabelsThreads,
    parents,
    thread_features,
    typed,
)
from seqbench.baselines.trees import fit_trees, tree_log_odds
from seqbench.benchmarks.arrays import Floats

_TREES = {
    "objective": "multiclass",
    "num_leaves": 7,
    "learning_rate": 0.06,
    "feature_fraction": 0.4,
}


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER
    penalty: Amount = 30.0
    trees: Count = 100
    #: At 1 every label is taken to be equally common, which trades accuracy for macro-F1.
    balance: Share = 0.0


def _in_context(rows: pl.DataFrame, features: Floats) -> Floats:
    cues, parent = features[:, :CUE_COUNT], parents(rows)
    replies = np.bincount(parent[parent >= 0], minlength=len(rows))
    place = typed(rows).select("position", "seconds").to_numpy()
    return np.column_stack([cues, cues[parent] * (parent >= 0)[:, None], place, replies])


class ThreadStack(LabelsThreads[Settings]):
    """Ours: maximum entropy, and trees that also see a tweet's parent, time and replies."""

    settings_type = Settings

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows, settings = pl.concat([train, dev]), self.settings
        check_two_labels(rows["label"])
        features = thread_features(rows, settings.encoder, self.learned)
        _, codes, counts = np.unique(
            rows["label"].to_numpy(), return_inverse=True, return_counts=True
        )
        self.learned["linear"] = fit_softmax(features, rows["label"], settings.penalty)
        self.learned["lean"] = -settings.balance * np.log(counts)
        self.learned["trees"] = fit_trees(
            _in_context(rows, features),
            codes,
            settings.trees,
            self.context.seed,
            num_class=len(counts),
            **_TREES,
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        features, linear = (
            thread_features(inputs, self.settings.encoder, self.learned),
            self.learned["linear"],
        )
        trees = log_softmax(
            tree_log_odds(self.learned["trees"], _in_context(inputs, features)), axis=1
        )
        scores = (log_chances(linear, features) + trees) / 2 + self.learned["lean"]
        return likeliest(linear["labels"], scores)
