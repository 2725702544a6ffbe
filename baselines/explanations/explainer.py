"""Explanations as extractive summaries, alone or with the verdict (Atanasova et al. 2020)."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.explanations.lead import PICKS, PicksSentences
from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.reader_settings import ReaderSettings
from seqbench.baselines.settings import Amount, Count, Share, Whole
from seqbench.core.errors import InputError
lazy from seqbench.baselines.explanations.explainer_training import fit_explainer, read_rulings


@dataclass(frozen=True)
class Settings(ReaderSettings):
    #: Whether a second tower learns the verdict, joined to the first by cross-stitch units.
    joint: bool = False
    verdict_weight: Amount = 0.1
    picks: Count = PICKS
    # A CPU needs over an hour for the six layers on LIAR-PLUS's 460,000 sentences.
    layers: Whole | None = 0
    hidden: Count = 64
    dropout: Share = 0.1
    learning_rate: Amount = 0.003
    batch_size: Count = 32
    epochs: Count = 4


class Explainer(PicksSentences[Settings]):
    """Atanasova et al. 2020: learns the oracle's sentences, and with `joint` the verdict too."""

    settings_type, needs, extra = Settings, ("claim", "sentences"), "torch"

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        if self.settings.joint and "verdict" not in train:
            raise InputError(f"{self.context.task.name} has no verdicts to learn jointly.")
        self.learned = fit_explainer(train, dev, self.settings, self.context)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return read_rulings(self.learned, inputs, self.settings)[0]

    def explain(self, inputs: pl.DataFrame) -> pl.DataFrame:
        reasons = super().explain(inputs)
        if not self.settings.joint:
            return reasons
        scores = read_rulings(self.learned, inputs, self.settings)[1]
        return reasons.with_columns(verdict=pl.Series(likeliest(self.learned["verdicts"], scores)))
