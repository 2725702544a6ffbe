"""Words in common."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import polars as pl

from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors
from seqbench.baselines.news.terms import fit_terms, term_vectors
from seqbench.baselines.tuning import coordinate_search

_CHOICES: dict[str, tuple[Any, ...]] = {
    "min_df": (1, 2),
    "sublinear_tf": (True, False),
    "stop_words": (None, "english"),
    "token_pattern": (r"\w\w+", r"[^\W\d]{2,}"),
}


class TfidfSimilarity(Similarity[SimilaritySettings]):
    """The cosine of TF-IDF vectors, with the weighting that is best on dev."""

    settings_type = SimilaritySettings

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        score = self.dev_scorer(dev)

        def on_dev(options: Mapping[str, Any]) -> float:
            return score(partial(term_vectors, fit_terms(articles["text"], **options)[0]))

        start = {name: values[0] for name, values in _CHOICES.items()}
        best = coordinate_search(start, _CHOICES, on_dev)
        self.learned["terms"] = fit_terms(articles["text"], **best)[0]

    def embed(self, texts: pl.Series) -> Vectors:
        return term_vectors(self.learned["terms"], texts)
