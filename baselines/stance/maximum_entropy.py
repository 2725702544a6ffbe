"""The baseline for reply trees that labels each tweet alone."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.linear import balancing, fit_softmax, likeliest, log_odds
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Share
from seqbench.baselines.stance.threads import LabelsThreads, thread_features


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER
    penalty: Amount = 10.0
    #: At 1 every label weighs the same in training, which trades accuracy for macro-F1.
    balance: Share = 0.0


class MaximumEntropy(LabelsThreads[Settings]):
    """Zubiaga et al. 2018: logistic regression on each tweet, blind to the others' labels."""

    settings_type = Settings

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        features, labels = (
            thread_features(train, self.settings.encoder, self.learned),
            train["label"],
        )
        weights = balancing(labels, self.settings.balance)
        self.learned["model"] = fit_softmax(features, labels, self.settings.penalty, weights)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        features = thread_features(inputs, self.settings.encoder, self.learned)
        return likeliest(self.learned["model"]["labels"], log_odds(self.learned["model"], features))
