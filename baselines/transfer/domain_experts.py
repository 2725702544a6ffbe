"""Multi-source domain adaptation (Wright and Augenstein 2020)."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.reader_settings import ReaderSettings
from seqbench.baselines.settings import Amount
from seqbench.baselines.texts import LabelsTexts
from seqbench.benchmarks.task import Task
lazy from seqbench.baselines.transfer.experts_training import chances, fit_experts


@dataclass(frozen=True)
class Settings(ReaderSettings):
    #: How the experts' chances are joined. `none` has no experts: the shared reader alone.
    mixing: Literal["none", "mean", "tuned-mean", "domain-classifier", "attention"] = "attention"
    #: How hard the shared reader is pushed to hide the domain, the held-out one too.
    adversary: Amount = 0.0


class DomainExperts(LabelsTexts[Settings]):
    """Wright and Augenstein 2020: mixtures of domain experts, and domain-adversarial training."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and "domain" in task.inputs

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        self.learned = fit_experts(train, dev, self.settings, self.context)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return likeliest(self.learned["labels"], chances(self.learned, inputs, self.settings))
