"""Networks that read a history in order."""

from dataclasses import dataclass
from typing import Literal

from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count, Share
lazy from seqbench.baselines.next_item.training import fit_history_network, history_scorer


@dataclass(frozen=True)
class HistorySettings(TunedSettings):
    reader: Literal["lstm", "cnn"] = "lstm"
    #: Whether the pause, the time of day, the weekday and the log's `context` are embedded.
    context: bool = True
    #: How much it counts that an item was taken over each that was shown with it and passed over.
    passed_over: Amount = 1
    width: Count = 64
    #: How many of a history's latest items are read.
    latest: Count = 40
    #: The items that a batch's answers are set against in training. Lists are of all items.
    rivals: Count = 256
    dropout: Share = 0.3
    batch_size: Count = 32
    learning_rate: Amount = 0.003
    epochs: Count = 15
    patience: Count = 4


@dataclass(frozen=True)
class CnnSettings(HistorySettings):
    reader: Literal["lstm", "cnn"] = "cnn"


class HistoryLstm(TunedRanker[HistorySettings]):
    """An LSTM over a user's latest items and their contexts, and a softmax over the catalogue."""

    settings_type, needs, extra = HistorySettings, ("history", "user", "time"), "torch"

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        return fit_history_network(histories, self.settings, self.context)

    def scorer(self) -> Scorer:
        return history_scorer(self.settings, self.learned)


class HistoryCnn(HistoryLstm):
    """Causal, dilated convolutions in place of the LSTM."""

    settings_type = CnnSettings
