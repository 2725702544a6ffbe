"""Our model of a rating on an ordered scale."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
lazy from sklearn.linear_model import Ridge

from seqbench.baselines.linear import fit_softmax, likeliest, log_chances, log_odds
from seqbench.baselines.model import Answers, Learned
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.baselines.views import fit_ngrams, ngrams, vectors
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.task import Task
from seqbench.core.progress import track

_FOLDS = 5
_CUES = (r"\d", "percent", "^Says", r"[.?!] \p{Lu}")


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER


def _outputs(lower: Learned, words: Any, meanings: Floats) -> Floats:
    return np.column_stack(
        [
            log_chances(lower["words"], words),
            log_chances(lower["meanings"], meanings),
            log_odds(lower["scale"], words),
        ]
    )


def _cues(rows: pl.DataFrame) -> Floats:
    text = plain_texts(rows)
    cues = [text.str.len_chars().log1p(), *(text.str.contains(cue) for cue in _CUES)]
    return np.column_stack(cues).astype(np.float64)


class RatingStack(LabelsTexts[Settings]):
    """Ours: a regression over models of words, metadata, meaning and the place on the scale."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        """The task must list its labels, which are taken to be in order."""
        return super().fits(task) and "claim" in task.inputs and "" in task.rules.labels

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows, scale = pl.concat([train, dev]), list(self.context.task.rules.labels[""])
        labels, places = rows["label"].to_numpy(), np.array(list(map(scale.index, rows["label"])))
        self.learned["ngrams"], words = fit_ngrams(rows, metadata=True, letters=False)
        meanings = vectors(rows, self.settings.encoder, self.learned)

        def lower(at: Any) -> Learned:
            ridge = Ridge(5, solver="sparse_cg").fit(words[at], places[at])
            return {
                "words": fit_softmax(words[at], labels[at], 3),
                "meanings": fit_softmax(meanings[at], labels[at], 2),
                "scale": {"weights": ridge.coef_, "bias": ridge.intercept_},
            }

        # Dealt out label by label. A label's only row stays in every fold's training.
        folds = rows.select(pl.int_range(pl.len()).over("label") % _FOLDS).to_series().to_numpy()
        is_alone = rows["label"].is_unique().to_numpy()
        self.learned["lower"] = lower(slice(None))
        outputs = _outputs(self.learned["lower"], words, meanings)
        for fold in track(np.unique(folds), "Stacking", folds.max() + 1):
            held = folds == fold
            outputs[held] = _outputs(lower(~held | is_alone), words[held], meanings[held])
        features = np.hstack([outputs, _cues(rows)])
        centre, spread = self.learned["scale"] = np.stack(
            [features.mean(0), features.std(0) + 1e-3]
        )
        self.learned["top"] = fit_softmax((features - centre) / spread, labels, 100)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        learned = self.learned
        views = ngrams(learned["ngrams"], inputs), vectors(inputs, self.settings.encoder, learned)
        features = np.hstack([_outputs(learned["lower"], *views), _cues(inputs)])
        centre, spread = learned["scale"]
        return likeliest(
            learned["top"]["labels"], log_odds(learned["top"], (features - centre) / spread)
        )
