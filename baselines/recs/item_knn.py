"""Item-based nearest neighbours."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np
lazy from scipy import sparse

from seqbench.baselines.lists import largest
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count

Similarity = Literal["cosine", "jaccard", "dice"]

_PAIRS_AT_ONCE = 4_000_000


def neighbourhoods(
    histories: Histories, count: int, similarity: Similarity, shrinkage: float = 0
) -> Learned:
    """For each item, its nearest among those that can be listed."""
    by_user, wanted = histories.matrix(), histories.wanted
    by_item, sizes = by_user.T.tocsr(), by_user.power(2).sum(0)
    by_user, lengths = by_user[:, :wanted], np.sqrt(sizes)
    size = -(-_PAIRS_AT_ONCE // wanted)
    neighbours, cosines = [], []
    for start in range(0, len(sizes), size):
        shared = by_item[start : start + size] @ by_user
        own = start + np.repeat(np.arange(shared.shape[0]), np.diff(shared.indptr))
        if similarity == "cosine":
            whole = lengths[own] * lengths[shared.indices]
        else:
            both = sizes[own] + sizes[shared.indices]
            whole = both - shared.data if similarity == "jaccard" else both / 2
        shared.data /= whole + shrinkage
        shared.data[own == shared.indices] = 0
        block = shared.toarray()
        neighbours.append(largest(block, count).astype(np.int32))
        cosines.append(np.take_along_axis(block, neighbours[-1], 1))
    return {"neighbours": np.concatenate(neighbours), "cosines": np.concatenate(cosines)}


def similarities(learned: Learned, wanted: int) -> sparse.csr_array:
    """Of `neighbourhoods`, as a matrix of all items by those that can be listed."""
    neighbours, cosines = learned["neighbours"], learned["cosines"]
    starts = np.arange(len(cosines) + 1) * cosines.shape[1]
    return sparse.csr_array((cosines.ravel(), neighbours.ravel(), starts), (len(cosines), wanted))


@dataclass(frozen=True)
class ItemKnnSettings(TunedSettings):
    similarity: Similarity = "cosine"
    neighbours: Count = 100
    #: Added to the similarity's denominator, against pairs that few users share.
    shrinkage: Amount = 10


class ItemKnn(TunedRanker[ItemKnnSettings]):
    """Sums an item's similarities to the items of a history that have it as a neighbour."""

    settings_type = ItemKnnSettings
    choices: ClassVar = FOR_QUERIES | {"shrinkage": (0, 10, 100), "neighbours": (30, 100, 300)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return neighbourhoods(
            histories, chosen["neighbours"], chosen["similarity"], chosen["shrinkage"]
        )

    def scorer(self) -> Scorer:
        learned, half_life = self.learned, self.learned["chosen"]["half_life"]
        return lambda own: (own.matrix(half_life) @ similarities(learned, own.wanted)).toarray()


@dataclass(frozen=True)
class JaccardSettings(ItemKnnSettings):
    similarity: Similarity = "jaccard"


class JaccardItemKnn(ItemKnn):
    """Item neighbours by the share of their users that two items have in common."""

    settings_type = JaccardSettings
