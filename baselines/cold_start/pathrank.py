"""PathRank (Lee et al. 2013): personalised PageRank, guided along a meta-path."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_learned, as_shares, as_sparse
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Count, Share
from seqbench.benchmarks.item_lists import Matrix


@dataclass(frozen=True)
class PathRankSettings(TunedSettings):
    #: The chance that the walk goes back to the user's own items.
    restart: Share = 0.2
    #: If it goes on: the chance that it follows item, user, target item, and not any one edge.
    guided: Share = 0.5
    steps: Count = 4


class PathRank(TunedRanker[PathRankSettings]):
    """A random walk from a user's items, which restarts and may follow a path into the target."""

    settings_type, only_for_scoring = PathRankSettings, ("restart", "guided")
    choices: ClassVar = FOR_QUERIES | {
        "restart": (0.01, 0.05, 0.2, 0.5, 0.8),
        "guided": (0, 0.5, 1),
    }

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return {"by_user": as_learned(histories.matrix())}

    def scorer(self) -> Scorer:
        by_user, chosen = as_sparse(self.learned["by_user"]), self.learned["chosen"]
        wanted, going = self.learned["wanted"], 1 - chosen["restart"]
        free, guided = going * (1 - chosen["guided"]), going * chosen["guided"]
        to_users, to_items, to_wanted = (
            as_shares(edges).T.tocsr() for edges in (by_user.T, by_user, by_user[:, :wanted])
        )

        def scores(histories: Histories) -> Matrix:
            home = as_shares(histories.matrix(chosen["half_life"])).T.tocoo()
            items, users = (
                home.toarray("C"),
                np.zeros((by_user.shape[0], len(histories)), np.float32),
            )
            for _ in range(chosen["steps"]):
                reached = to_users @ items
                items, users = to_items @ (free * users), free * reached
                items[:wanted] += to_wanted @ (guided * reached)
                items[home.coords] += chosen["restart"] * home.data
            return np.ascontiguousarray(items[:wanted].T)

        return scores
