"""The two baselines of Galke et al. 2018 that need no network."""

from dataclasses import dataclass
from typing import ClassVar

from seqbench.baselines.item_vectors import item_vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_learned, as_sparse
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Count


class CoOccurrence(TunedRanker[TunedSettings]):
    """How often an item has been in one set with each of the known items and title words."""

    settings_type = TunedSettings
    choices: ClassVar = FOR_QUERIES | {"side_weight": (0.01, 0.03, 0.1, 0.3, 1)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return {"sets": as_learned(histories.matrix())}

    def scorer(self) -> Scorer:
        sets, half_life = as_sparse(self.learned["sets"]), self.learned["chosen"]["half_life"]
        by_item, listed = sets.T.tocsr(), sets[:, : self.learned["wanted"]]
        return lambda histories: (histories.matrix(half_life) @ by_item @ listed).toarray()


@dataclass(frozen=True)
class SvdSettings(TunedSettings):
    rank: Count = 100


class Svd(TunedRanker[SvdSettings]):
    """A set with its title's words, projected on the leading singular vectors and back."""

    settings_type = SvdSettings
    choices: ClassVar = FOR_QUERIES | {"rank": (3, 10, 30, 100, 300)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return {"vectors": item_vectors(histories.matrix(), chosen["rank"], self.context.seed)}

    def scorer(self) -> Scorer:
        vectors, half_life = self.learned["vectors"], self.learned["chosen"]["half_life"]
        return lambda own: own.matrix(half_life) @ vectors @ vectors[: own.wanted].T
