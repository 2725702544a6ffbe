"""Our model for a new domain: two linear views that learn on from their own surest answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.linear import balancing, fit_softmax, likeliest, log_chances
from seqbench.baselines.model import Answers, Learned
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Whole
from seqbench.baselines.texts import LabelsTexts
from seqbench.baselines.views import fit_ngrams, ngrams, vectors
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.benchmarks.task import Task
from seqbench.core.progress import say, track

_COSTS = (10.0, 3.0)
#: The share of the new domain that is labelled by the model's own answers.
_TRUSTED = 0.6


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER
    #: The most rounds of self-training. How many to run is chosen on the source domains.
    rounds: Whole = 2
    #: How many rows of the past one given label of the new domain is worth.
    shot_weight: Amount = 10.0


def _joint(models: list[Learned], views: list[Any]) -> Floats:
    return np.asarray(sum(map(log_chances, models, views, strict=True)))


class SelfTraining(LabelsTexts[Settings]):
    """Ours: n-grams and an encoder, with domains centred alike and self-training on the new one."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and task.folds != "chance" and "domain" in task.inputs

    def _rounds(
        self, rows: pl.DataFrame, views: list[Any], known: Bools, new: Bools
    ) -> Iterator[list[Learned]]:
        """The models after each round. Only the `known` rows' labels are read."""
        domain, (words, meanings) = rows["domain"].fill_null("").to_numpy(), views
        centred = meanings + meanings[new if new.any() else known].mean(0)
        for name in np.unique(domain):
            centred[domain == name] -= meanings[domain == name].mean(0)
        labels = np.where(known, rows["label"].to_numpy(), "")
        worth = np.where(np.isin(domain, domain[new]) & known, self.settings.shot_weight, 1)
        for _ in range(1 + self.settings.rounds * new.any()):
            used = labels != ""
            weights = balancing(labels[used]) * worth[used]
            models = [
                fit_softmax(view[used], labels[used], 1 / cost, weights)
                for view, cost in zip((words, centred), _COSTS, strict=True)
            ]
            yield models
            if new.any():
                scores = _joint(models, [words[new], meanings[new]])
                guesses, margin = (
                    np.array(likeliest(models[0]["labels"], scores), object),
                    scores.max(1),
                )
                for label in set(guesses):
                    own = guesses == label
                    guesses[own & (margin < np.quantile(margin[own], 1 - _TRUSTED))] = ""
                labels[new] = guesses

    def _best_round(self, rows: pl.DataFrame, views: list[Any], known: Bools, new: Bools) -> int:
        """Each source domain in turn stands in for the new one."""
        sources = rows.filter(known, ~pl.col("domain").is_in(rows["domain"].filter(new).implode()))
        names, totals = (
            sources["domain"].drop_nulls().unique().sort(),
            np.zeros(1 + self.settings.rounds),
        )
        for name in (
            track(names, "Choosing rounds", len(names)) if len(names) > 1 and new.any() else ()
        ):
            held = (rows["domain"] == name).fill_null(False).to_numpy()
            score = self.context.scorer(rows.filter(held))
            for number, models in enumerate(self._rounds(rows, views, known & ~held, held)):
                scores = _joint(models, [view[held] for view in views])
                totals[number] += score(likeliest(models[0]["labels"], scores))
        return int(totals.argmax())

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows = pl.concat([train, dev, self.context.unlabelled()], how="diagonal")
        known = rows["label"].is_not_null().to_numpy()
        self.learned["ngrams"], words = fit_ngrams(rows)
        views = [words, vectors(rows, self.settings.encoder, self.learned)]
        best = self._best_round(rows, views, known, ~known)
        say(f"Rounds of self-training: {best}")
        rounds = enumerate(self._rounds(rows, views, known, ~known))
        self.learned["models"] = next(models for number, models in rounds if number == best)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        views = [
            ngrams(self.learned["ngrams"], inputs),
            vectors(inputs, self.settings.encoder, self.learned),
        ]
        return likeliest(self.learned["models"][0]["labels"], _joint(self.learned["models"], views))
