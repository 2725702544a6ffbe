"""User-based nearest neighbours."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
lazy from scipy import sparse

from seqbench.baselines.lists import last_place
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_learned, as_sparse
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Count
from seqbench.benchmarks.item_lists import Matrix

_PAIRS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class UserKnnSettings(TunedSettings):
    neighbours: Count = 100


class JaccardUserKnn(TunedRanker[UserKnnSettings]):
    """The items of the users who have the largest share of their items in common with this one."""

    settings_type, only_for_scoring = UserKnnSettings, ("neighbours",)
    choices: ClassVar = FOR_QUERIES | {"neighbours": (10, 30, 100, 300)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        by_user = histories.spread(np.ones(len(histories.item)))
        # A user with nothing that can be listed would only take a neighbour's place.
        return {"by_user": as_learned(by_user[by_user[:, : histories.wanted].sum(1) > 0])}

    def scorer(self) -> Scorer:
        by_user, chosen = as_sparse(self.learned["by_user"]), self.learned["chosen"]
        by_item, users = by_user.T.tocsr(), by_user.shape[0]
        count, size = min(chosen["neighbours"], users), max(1, _PAIRS_AT_ONCE // users)

        def scores(histories: Histories) -> Matrix:
            had = histories.matrix(chosen["half_life"], unliked=1)
            worth = np.where(
                np.arange(histories.items) < histories.wanted, 1, histories.side_weight
            )
            sizes, parts = by_user @ worth.astype(np.float32), []
            for start in range(0, len(histories), size):
                own = had[start : start + size]
                shared = (own @ by_item).toarray()
                jaccard = shared / (own.sum(1)[:, None] + sizes - shared).clip(1e-9)
                # All who tie for the last place are kept, so that the users' order plays no part.
                jaccard[jaccard < last_place(jaccard, count)] = 0
                parts.append((sparse.csr_array(jaccard) @ by_user).toarray())
            return np.concatenate(parts)

        return scores
