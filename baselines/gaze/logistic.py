"""The classical baseline for gaze."""

import numpy as np
import polars as pl

from seqbench.baselines.gaze.viewing_time import mean_over_readers
from seqbench.baselines.linear import fit_logistic, log_odds
from seqbench.baselines.model import Answers, Model, NoSettings
from seqbench.benchmarks.arrays import Floats

_ALPHAS = (0.3, 1.0, 3.0, 10.0, 30.0, 100.0)


def _features(rows: pl.DataFrame) -> Floats:
    return rows.select(map(mean_over_readers, rows["trials"].explode().struct.fields)).to_numpy()


class GazeLogistic(Model[NoSettings]):
    """Logistic regression over each measure's mean, tuned across the training folds."""

    kinds, needs = ("scores",), ("trials",)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        both = pl.concat([train, dev])
        features, labels, folds = _features(both), both["label"].to_numpy(), both["fold"].to_numpy()

        def held_out_loss(alpha: float) -> float:
            odds = np.empty(len(both))
            for held in (folds == fold for fold in np.unique(folds)):
                odds[held] = log_odds(
                    fit_logistic(features[~held], labels[~held], alpha), features[held]
                )
            return float(np.logaddexp(0, np.where(labels, -odds, odds)).mean())

        self.learned = fit_logistic(features, labels, min(_ALPHAS, key=held_out_loss))

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return log_odds(self.learned, _features(inputs))
