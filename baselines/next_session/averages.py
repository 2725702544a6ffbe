"""The baselines of Hansen et al. 2020 that learn nothing but the item vectors."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl

from seqbench.baselines.item_vectors import Vectors
from seqbench.baselines.lists import best_items
from seqbench.baselines.model import Answers, Learned, Model
from seqbench.baselines.next_session.timelines import Timelines, learn_vectors
from seqbench.baselines.settings import Count, Share
from seqbench.loaders.sessions.next_session import CONTEXT

_DECIMALS = 4


@dataclass(frozen=True)
class VectorSettings:
    #: Of the item vectors. The paper's have 40.
    dimensions: Count = 256
    #: The share of an item's vector that is a random direction of its own. Without it, the items
    #: that only one user plays cannot be told apart.
    own_share: Share = 0.7


def nearest_items(wanted: Vectors, learned: Learned) -> pl.Series:
    """Rounded, since the mean of two items is equally near to both but for a CPU's last digits."""
    vectors, items = learned["vectors"], pl.Series(learned["items"])
    return best_items(lambda at: (wanted[at] @ vectors.T).round(_DECIMALS), len(wanted), items)


class VectorModel[Settings: VectorSettings](Model[Settings]):
    """Predicts a vector for the session, and ranks the items by their cosine with it."""

    settings_type: ClassVar[type] = VectorSettings
    kinds, needs = ("lists",), ("sessions", *CONTEXT[:2])

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        dimensions, own_share = self.settings.dimensions, self.settings.own_share
        self.learned = learn_vectors(train, dimensions, own_share, self.context.seed)

    @abstractmethod
    def wanted(self, timelines: Timelines) -> Vectors: ...

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return nearest_items(self.wanted(Timelines.of(inputs)), self.learned)


class LastSession(VectorModel[VectorSettings]):
    """The items nearest to the mean of those in the last session that played any."""

    def wanted(self, timelines: Timelines) -> Vectors:
        played = timelines.vectors("played", self.learned)
        latest = np.maximum.accumulate(np.arange(len(played)) * played.any(1))[timelines.asked]
        firsts = timelines.starts[:-1]
        places = np.maximum(latest, firsts)
        last: Vectors = played[places]
        return last


class UserMean(VectorModel[VectorSettings]):
    """The items nearest to the mean of a user's sessions."""

    def wanted(self, timelines: Timelines) -> Vectors:
        return timelines.tastes(timelines.vectors("played", self.learned))[timelines.asked]
