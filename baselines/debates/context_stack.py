"""Our own model of check-worthiness."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.debates.context_features import context_features
from seqbench.baselines.debates.tfidf_ranker import fit_words, word_features
from seqbench.baselines.linear import fit_logistic, log_odds
from seqbench.baselines.model import Answers, Model
from seqbench.baselines.neural.encoder import BASE_ENCODER, TextEncoder
from seqbench.baselines.stacking import blend_log_odds, fit_blend
from seqbench.baselines.tfidf import side_by_side
from seqbench.benchmarks.arrays import Floats
from seqbench.core.progress import track
from seqbench.loaders.debates.claimbuster import CLAIMBUSTER

_FOLDS = 5
_TREES: dict[str, Any] = {
    "rounds": 400,
    "learning_rate": 0.02,
    "num_leaves": 6,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.5,
    "extra_trees": True,
}


@dataclass(frozen=True)
class Settings:
    #: With commas between them. The first also finds a sentence's look-alikes.
    encoders: str = f"{BASE_ENCODER},FacebookAI/roberta-base"


class ContextStack(Model[Settings]):
    """Stacks sentence scores, one learned from ClaimBuster, with the speaker and neighbours."""

    settings_type, kinds, extra = Settings, ("ranking",), "torch"
    needs = ("text", "transcript", "line", "speaker")

    def _read(self, rows: pl.DataFrame) -> tuple[Any, Any]:
        """Each sentence's own features, and its vector. The first rows read set the scale."""
        blocks, vectors = [word_features(self.learned["tfidf"], rows["text"])], []
        for name in self.settings.encoders.split(","):
            known = self.learned["encoders"].setdefault(name, {})
            encoder = TextEncoder(name, known.get("digest"))
            vectors.append(own := encoder.encode(rows["text"].to_list()).astype(np.float32))
            if not known:
                spread = own.std(0).clip(1e-6) * encoder.width**0.5 / 1.5
                known.update(digest=encoder.digest, mean=own.mean(0), spread=spread)
            blocks.append((own - known["mean"]) / known["spread"])
        return side_by_side(*blocks), vectors[0]

    def _in_context(
        self, rows: pl.DataFrame, features: Any, vectors: Floats, own: Floats
    ) -> Floats:
        borrowed = {
            name: log_odds(self.learned[name], features) for name in ("borrowed", "factual")
        }
        return context_features(rows.with_columns(own=own, **borrowed), vectors)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows, source = pl.concat([train, dev]), self.context.auxiliary(CLAIMBUSTER)
        learned = self.learned
        learned.update(tfidf=fit_words(pl.concat([rows["text"], source["text"]])), encoders={})
        features, _ = self._read(source)
        learned["borrowed"] = fit_logistic(features, source["label"], alpha=1)
        learned["factual"] = fit_logistic(features, source["verdict"] >= 0, alpha=1)

        (features, vectors), labels = self._read(rows), rows["label"].to_numpy()
        learned["own"] = fit_logistic(features, labels, alpha=3)
        # The top of the stack must learn from scores of transcripts that were held out.
        _, transcript = np.unique(rows["transcript"], return_inverse=True)
        folds = (
            np.random.default_rng(self.context.seed).permutation(transcript.max() + 1)[transcript]
            % _FOLDS
        )
        own = np.empty(len(rows))
        for fold in track(np.unique(folds), "Holding out transcripts", len(np.unique(folds))):
            held = folds == fold
            own[held] = log_odds(
                fit_logistic(features[~held], labels[~held], alpha=3), features[held]
            )
        context = self._in_context(rows, features, vectors, own)
        learned.update(mean=context.mean(0), spread=context.std(0).clip(1e-6))
        scaled = (context - learned["mean"]) / learned["spread"]
        learned["blend"] = fit_blend(scaled, context, labels, None, 30, self.context.seed, **_TREES)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        features, vectors = self._read(inputs)
        context = self._in_context(
            inputs, features, vectors, log_odds(self.learned["own"], features)
        )
        scaled = (context - self.learned["mean"]) / self.learned["spread"]
        return blend_log_odds(self.learned["blend"], scaled, context)
