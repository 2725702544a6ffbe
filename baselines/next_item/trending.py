"""Popularity that fades."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl

from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount
from seqbench.benchmarks.arrays import Floats, sums


def recent_counts(histories: Histories, memory: float) -> Floats:
    """Where entries have no times, the order of the histories is taken for that of time."""
    times = pl.Series(histories.detail("time"), nan_to_null=True)
    times = (
        pl.Series(histories.user) if times.is_null().all() else times.fill_null(strategy="forward")
    )
    share_since = 1 - times.rank("max").fill_null(0).to_numpy() / len(times)
    weights = 0.5 ** (share_since / memory) if memory else np.ones(len(times))
    return sums(histories.item, weights, histories.wanted)[: histories.wanted]


@dataclass(frozen=True)
class TrendingSettings(TunedSettings):
    #: An interaction counts half once this share of the log has come after it. At 0 none fades.
    memory: Amount = 0.1


class Trending(TunedRanker[TrendingSettings]):
    """The items that most users have had lately."""

    settings_type, needs = TrendingSettings, ("history", "time")
    choices: ClassVar = {"memory": (0, 0.03, 0.1, 0.3)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return {"counts": recent_counts(histories, chosen["memory"]).astype(np.float32)}

    def scorer(self) -> Scorer:
        return lambda histories: np.tile(self.learned["counts"], (len(histories), 1))
