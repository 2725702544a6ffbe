"""The classical baseline for check-worthiness."""

from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.linear import fit_logistic, log_odds
from seqbench.baselines.model import Answers, Learned, Model, NoSettings
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf, side_by_side

_ALPHAS = (0.1, 0.3, 1.0, 3.0, 10.0)


def word_features(tfidf: Learned, texts: pl.Series) -> Any:
    """TF-IDF hides a sentence's length and numbers, so they stand beside it."""
    counts = np.column_stack([texts.str.count_matches(pattern) for pattern in (r"\w+", r"\d+")])
    return side_by_side(apply_tfidf(tfidf, texts), np.log1p(counts) / 2)


def fit_words(texts: pl.Series) -> Learned:
    return fit_tfidf(texts, longest=2, min_df=2, sublinear_tf=True)[0]


class TfidfRanker(Model[NoSettings]):
    """Logistic regression over TF-IDF of words and word pairs, with the penalty chosen on dev."""

    kinds, needs = ("ranking",), ("text",)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        both = pl.concat([train, dev])
        tfidf = fit_words(both["text"])
        features, score = word_features(tfidf, both["text"]), self.context.scorer(dev)

        def dev_score(alpha: float) -> float:
            linear = fit_logistic(features[: len(train)], train["label"], alpha)
            return score(log_odds(linear, features[len(train) :]))

        alpha = max(_ALPHAS, key=dev_score)
        self.learned = {"tfidf": tfidf, "linear": fit_logistic(features, both["label"], alpha)}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return log_odds(
            self.learned["linear"], word_features(self.learned["tfidf"], inputs["text"])
        )
