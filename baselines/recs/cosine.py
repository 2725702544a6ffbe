"""The simplest ranker of Hansen et al. 2021."""

from dataclasses import dataclass
from typing import ClassVar

from seqbench.baselines.item_vectors import item_vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Count
from seqbench.benchmarks.arrays import unit


@dataclass(frozen=True)
class CosineSettings(TunedSettings):
    width: Count = 40


class CosineRanker(TunedRanker[CosineSettings]):
    """The cosine between an item's vector and the mean vector of the user's items."""

    settings_type = CosineSettings
    choices: ClassVar = FOR_QUERIES | {"width": (20, 40, 80, 160)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return {
            "vectors": unit(item_vectors(histories.matrix(), chosen["width"], self.context.seed))
        }

    def scorer(self) -> Scorer:
        vectors, half_life = self.learned["vectors"], self.learned["chosen"]["half_life"]
        return lambda histories: unit(histories.matrix(half_life) @ vectors) @ vectors.T
