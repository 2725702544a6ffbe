"""Check-worthiness as positive-unlabelled learning (Wright and Augenstein 2020)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
lazy from scipy.special import expit

from seqbench.baselines.model import Answers, Learned, Model
from seqbench.baselines.neural.encoder import BASE_ENCODER, TextEncoder
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.core.errors import InputError
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.splits import hold_out
lazy from seqbench.baselines.neural.head import fit_head, head_log_odds


@dataclass(frozen=True)
class Settings:
    #: `pn` takes every unlabelled sentence for a negative.
    method: Literal["pn", "pu", "puc"] = "puc"
    #: Another check-worthiness dataset to pretrain on, by the same method.
    transfer: Literal["none", "claimbuster", "clef2019-checkthat-task1", "cw-uspd-2016"] = "none"
    encoder: str = BASE_ENCODER
    hidden: Count = 128
    dropout: Share = 0.3
    learning_rate: Amount = 0.001
    epochs: Count = 10
    transfer_epochs: Count = 3


def soft_labels(labelled: Bools, chance: Floats, frequency: float, convert: bool) -> Floats:
    """The chance that each row is positive, by Elkan and Noto (2008).

    `chance` is that of a row's being labelled, and `frequency` that of a positive's. With
    `convert`, the likeliest unlabelled rows become positives until the estimated prior is met.
    """
    odds = chance / (1 - chance).clip(1e-9)
    soft = np.where(labelled, 1, ((1 - frequency) / frequency * odds).clip(0, 1))
    if convert:
        likeliest = np.argsort(-np.where(labelled, np.inf, chance), kind="stable")
        soft[likeliest[: round(soft.sum())]] = 1
    return soft


class PositiveUnlabelled(Model[Settings]):
    """Wright and Augenstein 2020: PU and PUC learning over a frozen encoder, with transfer."""

    settings_type, kinds, needs, extra = Settings, ("ranking",), ("text",), "torch"

    def _learn(
        self, name: str, train: pl.DataFrame, dev: pl.DataFrame, start: Learned | None, epochs: int
    ) -> Learned:
        encoder = TextEncoder(self.settings.encoder)
        vectors, dev_vectors = (encoder.encode(rows["text"].to_list()) for rows in (train, dev))
        score = self.context.scorer(dev)

        def fitted(stage: str, targets: Floats) -> Learned:
            return fit_head(
                f"{name}, {stage}",
                vectors,
                targets,
                (dev_vectors, score),
                start,
                epochs,
                self.settings,
                self.context,
            )

        labelled = train["label"].to_numpy() == 1
        head = fitted("labels as given", labelled * 1.0)
        if self.settings.method == "pn":
            return head
        frequency = expit(head_log_odds(head, dev_vectors[dev["label"] == 1])).mean()
        chance = expit(head_log_odds(head, vectors))
        return fitted(
            "soft labels", soft_labels(labelled, chance, frequency, self.settings.method == "puc")
        )

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        settings, start = self.settings, None
        if settings.transfer != "none":
            source = self.context.auxiliary(DATASETS[settings.transfer])
            if source["transcript"].n_unique() < 2:
                raise InputError(f"Nearly all of {settings.transfer} is held out in this task.")
            start = self._learn(
                "transfer", *hold_out(source, "transcript", 0.1), None, settings.transfer_epochs
            )
        self.learned = {
            "encoder": TextEncoder(settings.encoder).digest,
            "head": self._learn("task", train, dev, start, settings.epochs),
        }

    def predict(self, inputs: pl.DataFrame) -> Answers:
        encoder = TextEncoder(self.settings.encoder, self.learned["encoder"])
        return head_log_odds(self.learned["head"], encoder.encode(inputs["text"].to_list()))
