"""Sequential subspace alignment (Bjerva, Kouw and Augenstein 2020)."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import polars as pl

from seqbench.baselines.linear import balancing, fit_softmax, likeliest, log_odds
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Count
from seqbench.baselines.texts import LabelsTexts
from seqbench.baselines.views import vectors
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.task import FOLD, Task
from seqbench.loaders.rumours.pheme import MOST_SHOTS


@dataclass(frozen=True)
class Settings:
    #: Without it, the classifier is trained on all the past as it is.
    align: bool = True
    #: How many of the present period's labels a class it is given. With none, it is unsupervised.
    labels: Annotated[int, 0, MOST_SHOTS] = MOST_SHOTS
    components: Count = 100
    penalty: Amount = 1.0
    encoder: str = SMALL_ENCODER


def _basis(centred: Floats, components: int) -> Floats:
    spread, axes = np.linalg.eigh(centred.T @ centred)
    return np.asarray(axes[:, spread > 1e-6 * spread[-1]][:, -components:])


def aligned(source: Floats, target: Floats, components: int) -> Floats:
    """The source's principal components, turned onto the target's (Fernando et al. 2013).

    The result is in the target's own coordinates, so that its rows need no change.
    """
    centred, centre = source - source.mean(0), target.mean(0)
    own, theirs = _basis(centred, components), _basis(target - centre, components)
    return np.asarray(centred @ own @ (own.T @ theirs) @ theirs.T + centre)


def aligned_by_class(
    source: Floats, labels: Any, target: Floats, target_labels: Any, components: int
) -> Floats:
    moved = source.copy()
    for label in np.intersect1d(labels, target_labels):
        rows = labels == label
        moved[rows] = aligned(source[rows], target[target_labels == label], components)
    return moved


class SubspaceAlignment(LabelsTexts[Settings]):
    """Bjerva et al. 2020: the past is aligned with each next period, then with the present."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and task.folds == "period"

    def _encoded(self, rows: pl.DataFrame) -> tuple[Floats, Any]:
        labels = rows["label"].to_numpy() if "label" in rows else None
        return vectors(rows, self.settings.encoder, self.learned).astype(np.float64), labels

    def _moved(self, past: Floats, labels: Any, period: Floats, its_labels: Any) -> Floats:
        if not self.settings.align:
            return past
        if not self.settings.labels or its_labels is None:
            return aligned(past, period, self.settings.components)
        return aligned_by_class(past, labels, period, its_labels, self.settings.components)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows, present = pl.concat([train, dev]), self.context.unlabelled()
        is_present = pl.col(FOLD).is_in(present[FOLD].implode())
        periods = rows.filter(~is_present).sort(FOLD, maintain_order=True).partition_by(FOLD)
        past, labels = self._encoded(periods[0])
        for period, its_labels in map(self._encoded, periods[1:]):
            past = np.vstack([self._moved(past, labels, period, its_labels), period])
            labels = np.concatenate([labels, its_labels])
        if len(present):
            given = rows.filter(is_present, pl.col("shot") <= self.settings.labels)
            (shots, shot_labels), (period, _) = self._encoded(given), self._encoded(present)
            # Each row of the present takes the label of the given row that is most like it.
            guesses = shot_labels[(period @ shots.T).argmax(1)] if len(shots) else None
            past = np.vstack([self._moved(past, labels, period, guesses), shots])
            labels = np.concatenate([labels, shot_labels])
        self.learned["model"] = fit_softmax(past, labels, self.settings.penalty, balancing(labels))

    def predict(self, inputs: pl.DataFrame) -> Answers:
        model = self.learned["model"]
        return likeliest(model["labels"], log_odds(model, self._encoded(inputs)[0]))
