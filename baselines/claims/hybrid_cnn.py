"""Convolutions over a statement and its metadata (Wang 2017)."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.neural.words import FIRST_WORD, WordRows, numbered, vocabulary_of, words_of
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.baselines.views import metadata_items
from seqbench.benchmarks.task import Task
lazy from seqbench.baselines.claims.hybrid_network import HybridNetwork
lazy from seqbench.baselines.neural.classifying import (
    fit_classifier,
    label_scores,
    start_from_encoder,
)
lazy from seqbench.baselines.neural.training import restored, seeded

_MOST_WORDS, _MOST_ITEMS, _VOCABULARY = 64, 32, 20_000


@dataclass(frozen=True)
class Settings:
    #: Whether to read the speaker and the like, where the task shows them.
    metadata: bool = True
    #: Where the first word vectors come from.
    encoder: str | None = SMALL_ENCODER
    width: Count = 100
    filters: Count = 64
    dropout: Share = 0.6
    learning_rate: Amount = 0.001
    batch_size: Count = 64
    epochs: Count = 10


def _tokens(rows: pl.DataFrame) -> list[pl.Series]:
    return [words_of(plain_texts(rows), _MOST_WORDS), metadata_items(rows).list.head(_MOST_ITEMS)]


class HybridCnn(LabelsTexts[Settings]):
    """Wang 2017: a CNN over the statement, beside a CNN and BiLSTM over its metadata."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and not task.group

    def _read(self, rows: pl.DataFrame) -> list[WordRows]:
        return list(map(numbered, _tokens(rows), self.learned["vocabularies"], strict=True))

    def _network(self) -> HybridNetwork:
        words, items = (FIRST_WORD + len(known) for known in self.learned["vocabularies"])
        return HybridNetwork(self.settings, words, items, len(self.learned["labels"]))

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        vocabularies = [vocabulary_of(tokens, _VOCABULARY) for tokens in _tokens(train)]
        labels = train["label"].unique().sort().to_list()
        self.learned = {"vocabularies": vocabularies, "labels": labels}
        network = seeded(self._network, self.context.seed)
        start_from_encoder(network.embed, vocabularies[0], self.settings.encoder)
        self.learned["weights"] = fit_classifier(
            network, self._read, (train, dev), self.settings, self.context
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        network = restored(self._network, self.learned["weights"])
        return likeliest(self.learned["labels"], label_scores(network, self._read(inputs)))
