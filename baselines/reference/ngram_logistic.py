"""The simple baseline for any task that labels a text."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.linear import balancing, fit_softmax, likeliest, log_odds
from seqbench.baselines.model import Answers, Learned
from seqbench.baselines.reference.majority import groups_of, of_group
from seqbench.baselines.texts import LabelsTexts
from seqbench.baselines.views import fit_ngrams, ngrams
from seqbench.core.progress import track

_COSTS = (0.3, 3, 30)


@dataclass(frozen=True)
class Settings:
    #: Whether to read the speaker and the like, where the task shows them.
    metadata: bool = True


def _labels(by_group: dict[str, Learned], features: Any, groups: list[str]) -> list[str]:
    labels = np.empty(len(groups), object)
    for group in set(groups):
        model, rows = of_group(by_group, group), np.array(groups) == group
        labels[rows] = likeliest(model["labels"], log_odds(model, features[rows]))
    return list(labels)


class NgramLogistic(LabelsTexts[Settings]):
    """Logistic regression over TF-IDF of words and letters, one for each target or group."""

    settings_type = Settings

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        task, labels = self.context.task, train["label"].to_numpy()
        self.learned["ngrams"], features = fit_ngrams(train, self.settings.metadata)
        groups = np.array(groups_of(task, train))
        members = {group: groups == group for group in sorted(set(groups.tolist()))}
        choices = list(product(_COSTS, (0, 1)))
        candidates = (
            {
                group: fit_softmax(
                    features[rows],
                    labels[rows],
                    1 / cost,
                    balancing(labels[rows], power),
                )
                for group, rows in members.items()
            }
            for cost, power in track(choices, "Tuning on dev", len(choices))
        )
        score, asked = self.context.scorer(dev), ngrams(self.learned["ngrams"], dev)
        self.learned["models"] = max(
            candidates, key=lambda models: score(_labels(models, asked, groups_of(task, dev)))
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        features = ngrams(self.learned["ngrams"], inputs)
        return _labels(self.learned["models"], features, groups_of(self.context.task, inputs))
