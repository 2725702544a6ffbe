"""Conditional encoding of target and tweet (Augenstein et al. 2016)."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import polars as pl

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.neural.words import FIRST_WORD, WordRows, numbered, vocabulary_of, words_of
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.stance.targets import names_target
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.core.errors import InputError
from seqbench.loaders.splits import hold_out
lazy from seqbench.baselines.neural.classifying import (
    fit_classifier,
    label_scores,
    start_from_encoder,
)
lazy from seqbench.baselines.neural.training import restored, seeded
lazy from seqbench.baselines.stance.conditional_network import ConditionalNetwork

_MOST_WORDS, _VOCABULARY = 48, 20_000


@dataclass(frozen=True)
class Settings:
    #: `independent` reads target and tweet apart. The others start the tweet from the target.
    encoding: Literal["independent", "conditional", "bidirectional"] = "bidirectional"
    #: Train on the task's automatically labelled tweets about the test target, and on no others.
    weak_labels: bool = False
    #: A tweet that names its target must be for or against it.
    named_takes_side: bool = True
    #: Where the first word vectors come from.
    encoder: str | None = SMALL_ENCODER
    width: Count = 100
    hidden: Count = 60
    dropout: Share = 0.3
    learning_rate: Amount = 0.002
    batch_size: Count = 64
    epochs: Count = 12


def _words(rows: pl.DataFrame) -> list[pl.Series]:
    return [words_of(texts, _MOST_WORDS) for texts in (plain_texts(rows), rows["target"])]


class ConditionalLstm(LabelsTexts[Settings]):
    """Augenstein et al. 2016: LSTMs that read a tweet in the state that its target left."""

    settings_type, needs, extra = Settings, ("target",), "torch"

    def _read(self, rows: pl.DataFrame) -> list[WordRows]:
        return [numbered(words, self.learned["words"]) for words in _words(rows)]

    def _network(self) -> ConditionalNetwork:
        words, labels = FIRST_WORD + len(self.learned["words"]), len(self.learned["labels"])
        return ConditionalNetwork(self.settings, words, labels)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        if self.settings.weak_labels:
            if (weak := self.context.task.side_table("weak")) is None:
                raise InputError(f"{self.context.task.name} has no weak labels.")
            train, dev = hold_out(weak.with_row_index("id"), "text", 0.1)
        self.learned["words"] = vocabulary_of(pl.concat(_words(train)), _VOCABULARY)
        self.learned["labels"] = train["label"].unique().sort().to_list()
        network = seeded(self._network, self.context.seed)
        start_from_encoder(network.embed, self.learned["words"], self.settings.encoder)
        fit = partial(fit_classifier, network, self._read, (train, dev), balance=0.5)
        self.learned["weights"] = fit(self.settings, self.context)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        labels, network = self.learned["labels"], restored(self._network, self.learned["weights"])
        scores = label_scores(network, self._read(inputs))
        if self.settings.named_takes_side and "NONE" in labels:
            scores[names_target(inputs), labels.index("NONE")] = -np.inf
        return likeliest(labels, scores)
