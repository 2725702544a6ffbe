"""Our model of similarity. Words find the same story, and a classifier finds the same topic."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
lazy import scipy.special

from seqbench.baselines.model import Answers
from seqbench.baselines.news.encoder_similarity import EncoderSimilarity
from seqbench.baselines.news.similarity import Vectors
from seqbench.baselines.news.tagging import tag_matrix
from seqbench.baselines.news.terms import fit_svms, fit_terms, margins, term_vectors
from seqbench.baselines.tuning import coordinate_search

_FEWEST_OF_A_CATEGORY, _SHARPNESS, _SWEEPS = 5, 3, 2
_WEIGHTS = (0, 0.1, 0.25, 0.5, 1, 2)


class BlendSimilarity(EncoderSimilarity):
    """Cosines of TF-IDF, a sentence encoder and predicted categories, weighted on dev."""

    def _views(self, texts: pl.Series) -> dict[str, Vectors]:
        views = {"words": term_vectors(self.learned["terms"], texts), "meaning": self.embed(texts)}
        if svms := self.learned["svms"]:
            chances = scipy.special.softmax(margins(svms, views["words"]) * _SHARPNESS, 1)
            views["category"] = np.sqrt(chances)
        return views

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        self.learned["terms"], vectors = fit_terms(articles["text"], min_df=1)
        counts = articles["category"].drop_nulls().value_counts().sort("category")
        names = counts.filter(pl.col("count") >= _FEWEST_OF_A_CATEGORY)["category"]
        self.learned["svms"] = None
        if len(names) > 1:
            truth = tag_matrix(articles.select(pl.concat_list("category")).to_series(), names)
            known = truth.sum(1) > 0
            self.learned["svms"] = fit_svms(vectors[known], truth[known], 1)
        question, score = self.question(dev), self.context.scorer(dev)
        views = self._views(question.texts)

        def on_dev(weights: Mapping[str, Any]) -> float:
            return score(question.answers(*views.values(), weights=list(weights.values())))

        best: dict[str, Any] = dict.fromkeys(views, 0.5) | {"words": 1}
        for _ in range(_SWEEPS):
            best = coordinate_search(best, dict.fromkeys(list(views)[1:], _WEIGHTS), on_dev)
        self.learned["weights"] = list(best.values())

    def predict(self, inputs: pl.DataFrame) -> Answers:
        question = self.question(inputs)
        views = self._views(question.texts)
        return question.answers(*views.values(), weights=self.learned["weights"])
