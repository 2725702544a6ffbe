"""Our model of stance: one regression for any target, and others for each known one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.linear import balancing, fit_softmax, likeliest, log_chances
from seqbench.baselines.model import Answers, Learned
from seqbench.baselines.neural.encoder import BASE_ENCODER
from seqbench.baselines.neural.entailment import ENTAILMENT_MODEL, Entailment
from seqbench.baselines.stance.targets import names_target
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.baselines.views import fit_ngrams, ngrams, vectors
from seqbench.benchmarks.arrays import Floats


@dataclass(frozen=True)
class Settings:
    encoder: str = BASE_ENCODER
    #: An encoder whose vectors differ most by sentiment.
    sentiment: str = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    #: Judges whether the tweet entails "I am in favor of" the target.
    entailment: str | None = ENTAILMENT_MODEL
    #: Whether the task's automatically labelled tweets, if it has any, help to tell the side.
    weak_labels: bool = True


def _spread_out(model: Learned, features: Any, labels: list[str]) -> Floats:
    """Log-chances with a column for each of `labels`, some of which the model may lack."""
    scores = np.full((features.shape[0], len(labels)), -np.inf)
    scores[:, list(map(labels.index, model["labels"]))] = log_chances(model, features)
    return scores


class StanceStack(LabelsTexts[Settings]):
    """Ours: entailment and sentiment for any target, with words and meaning for a known one."""

    settings_type, needs, extra = Settings, ("target",), "torch"

    def _judged(self, rows: pl.DataFrame) -> list[Floats]:
        if self.settings.entailment is None:
            return []
        judge = Entailment(self.settings.entailment, self.learned.get("entailment"))
        self.learned["entailment"] = judge.digest
        claims = "I am in favor of " + rows["target"] + "."
        judged = judge.log_chances(list(zip(plain_texts(rows), claims, strict=True))).astype(
            np.float64
        )
        return [judged / 3, np.exp(judged)]

    def _features(self, rows: pl.DataFrame) -> tuple[Floats, Floats]:
        """Those that mean the same for any target, and all."""
        meanings = vectors(rows, self.settings.encoder, self.learned)
        targets = vectors(rows.select(text="target"), self.settings.encoder, self.learned)
        tones = vectors(rows, self.settings.sentiment, mood := self.learned.setdefault("mood", {}))
        if "axis" not in mood:
            axis = np.linalg.eigh(np.cov(tones.T)).eigenvectors[:, -1]
            mood |= {"centre": tones.mean(0), "axis": axis / ((tones @ axis).std() + 1e-6)}
        cues = np.column_stack([*self._judged(rows), (tones - mood["centre"]) @ mood["axis"]])
        # Sentiment tells the stance only as far as the tweet is about the target.
        named, near = names_target(rows)[:, None], (meanings * targets).sum(1, keepdims=True)
        general = np.hstack([cues, cues * named, 2 * cues * near, named, 3 * near])
        return general, np.hstack([meanings, 0.3 * tones, 0.15 * general])

    def _fit_weak(self, weak: pl.DataFrame) -> None:
        # Its NONE means only that no rule matched.
        sides = weak.filter(pl.col("label") != "NONE")
        for (target,), rows in sides.partition_by("target", as_dict=True).items():
            terms, words = fit_ngrams(rows, letters=False)
            model = fit_softmax(words, rows["label"], 1 / 3, balancing(rows["label"]))
            self.learned["weak"][target] = {"ngrams": terms, "model": model}

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows = pl.concat([train, dev])
        labels, (general, dense) = rows["label"].to_numpy(), self._features(rows)
        weights = balancing(rows["label"] + rows["target"], 0.7)
        self.learned |= {"any": fit_softmax(general, labels, 10, weights), "known": {}, "weak": {}}
        self.learned["ngrams"], words = fit_ngrams(rows)
        for target in rows["target"].unique().sort():
            at = (rows["target"] == target).to_numpy()
            self.learned["known"][target] = [
                fit_softmax(dense[at], labels[at], 0.2, balancing(labels[at])),
                fit_softmax(words[at], labels[at], 1 / 3, balancing(labels[at], 0.5)),
            ]
        if self.settings.weak_labels and (weak := self.context.task.side_table("weak")) is not None:
            self._fit_weak(weak)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        (general, dense), labels = self._features(inputs), self.learned["any"]["labels"]
        scores = log_chances(self.learned["any"], general)
        for target in inputs["target"].unique():
            at = (inputs["target"] == target).to_numpy()
            if models := self.learned["known"].get(target):
                views = dense[at], ngrams(self.learned["ngrams"], inputs.filter(at))
                pairs = zip(models, views, strict=True)
                scores[at] = sum(_spread_out(*pair, labels) for pair in pairs)
            elif weak := self.learned["weak"].get(target):
                # The chance of taking a side stays, and is shared out anew between the sides.
                sides = np.ix_(at, list(map(labels.index, weak["model"]["labels"])))
                both = scores[sides] + log_chances(
                    weak["model"], ngrams(weak["ngrams"], inputs.filter(at))
                )
                total, new = (
                    np.logaddexp.reduce(s, 1, keepdims=True) for s in (scores[sides], both)
                )
                scores[sides] = both - new + total
        return likeliest(labels, scores)
