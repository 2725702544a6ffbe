"""Sequential rules (Ludewig and Jannach 2018)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
lazy from scipy import sparse

from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_learned, as_shares, as_sparse
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count


@dataclass(frozen=True)
class RulesSettings(TunedSettings):
    half_life: Amount = 3
    #: How many steps apart two items can be and still make a rule.
    reach: Count = 10


class SequentialRules(TunedRanker[RulesSettings]):
    """How often, and how soon, an item has followed the latest items of a history."""

    settings_type, needs = RulesSettings, ("history", "user")
    choices: ClassVar = {"half_life": (0.3, 1, 3, 10, 30), "reach": (3, 10, 30)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        item, age, shape = histories.item, histories.age, (histories.items,) * 2
        rules = sparse.csr_array(shape, dtype=np.float32)
        for steps in range(1, chosen["reach"] + 1):
            at = np.flatnonzero(age >= steps)
            weights = np.full(len(at), 1 / steps, np.float32)
            rules += sparse.csr_array((weights, (item[at], item[at + steps])), shape)
        return {"rules": as_learned(as_shares(rules[:, : histories.wanted]))}

    def scorer(self) -> Scorer:
        rules, half_life = as_sparse(self.learned["rules"]), self.learned["chosen"]["half_life"]
        return lambda histories: (histories.matrix(half_life, unliked=1) @ rules).toarray()
