"""Check-worthiness and rumours as positive-unlabelled learning (Wright and Augenstein 2020)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
lazy from scipy.special import expit, log_expit

from seqbench.baselines.model import Answers, Learned, Model, check_two_labels
from seqbench.baselines.neural.encoder import BASE_ENCODER, TextEncoder, Vectors
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.texts import plain_texts
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.benchmarks.task import Task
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


def _names(task: Task) -> Sequence[str]:
    return task.rules.labels.get("", ())


class PositiveUnlabelled(Model[Settings]):
    """Wright and Augenstein 2020: PU and PUC learning over a frozen encoder, with transfer."""

    settings_type, kinds, needs, extra = Settings, ("ranking", "labels"), ("text",), "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and (task.kind.name == "ranking" or len(_names(task)) == 2)

    def _answers(self, odds: Floats) -> Answers:
        """Where the task wants labels, the second of its two is the positive."""
        names = _names(self.context.task)
        return [names[int(is_positive)] for is_positive in odds > 0] if names else odds

    def _vectors(self, rows: pl.DataFrame) -> Vectors:
        encoder = TextEncoder(self.settings.encoder, self.learned.get("encoder"))
        self.learned["encoder"] = encoder.digest
        texts = plain_texts(rows) if _names(self.context.task) else rows["text"]
        return encoder.encode(texts.to_list())

    def _learn(
        self, name: str, train: pl.DataFrame, dev: pl.DataFrame, start: Learned | None, epochs: int
    ) -> Learned:
        vectors, dev_vectors = self._vectors(train), self._vectors(dev)
        score, positive = self.context.scorer(dev), (_names(self.context.task) or (0, 1))[1]

        def metric(odds: Answers) -> float:
            return score(self._answers(np.asarray(odds)))

        def likelihood(odds: Answers) -> float:
            signs = np.where(dev["label"] == positive, 1, -1)
            return float(log_expit(np.asarray(odds) * signs).mean())

        def fitted(stage: str, targets: Floats, merit: Callable[[Answers], float]) -> Learned:
            return fit_head(
                f"{name}, {stage}",
                vectors,
                targets,
                (dev_vectors, merit),
                start,
                epochs,
                self.settings,
                self.context,
            )

        labelled = train["label"].to_numpy() == positive
        # Soft labels rest on the first chances. Right labels can come long before those are sound.
        first = likelihood if _names(self.context.task) else metric
        head = fitted("labels as given", labelled * 1.0, first)
        if self.settings.method == "pn":
            return head
        chance, held_out = expit(head_log_odds(head, vectors)), dev["label"] == positive
        # A small dev may have no positive. Those of train then serve, though the head knows them.
        of_positives = dev_vectors[held_out] if held_out.any() else vectors[labelled]
        frequency = expit(head_log_odds(head, of_positives)).mean()
        soft = soft_labels(labelled, chance, frequency, self.settings.method == "puc")
        return fitted("soft labels", soft, metric)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        settings, start = self.settings, None
        check_two_labels(train["label"])
        if settings.transfer != "none":
            source = self.context.auxiliary(DATASETS[settings.transfer])
            if source["transcript"].n_unique() < 2:
                raise InputError(f"Nearly all of {settings.transfer} is held out in this task.")
            if names := _names(self.context.task):
                source = source.with_columns(pl.col("label").replace_strict([0, 1], names))
            start = self._learn(
                "transfer", *hold_out(source, "transcript", 0.1), None, settings.transfer_epochs
            )
        self.learned["head"] = self._learn("task", train, dev, start, settings.epochs)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return self._answers(head_log_odds(self.learned["head"], self._vectors(inputs)))
