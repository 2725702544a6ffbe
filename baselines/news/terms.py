"""Articles as TF-IDF vectors, and linear SVMs on those."""

from typing import Any

import numpy as np
import polars as pl
lazy from sklearn.svm import LinearSVC

from seqbench.baselines.model import Learned
from seqbench.baselines.news.tagging import Sparse
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.progress import track

_MOST_TERMS = 50_000


def _headlined(texts: pl.Series) -> pl.Series:
    """The first line counts twice."""
    return texts.str.replace(r"^([^\n]*\n)", "$1$1")


def fit_terms(texts: pl.Series, **options: Any) -> tuple[Learned, Any]:
    usual = {"sublinear_tf": True, "min_df": 2, "max_features": _MOST_TERMS}
    return fit_tfidf(_headlined(texts), **usual | options)


def term_vectors(terms: Learned, texts: pl.Series) -> Any:
    return apply_tfidf(terms, _headlined(texts))


def fit_svms(vectors: Any, truth: Sparse, cost: float) -> Learned:
    """One for each column of `truth`."""
    weights = np.zeros((vectors.shape[1], truth.shape[1]), np.float16)
    columns, vectors = truth.tocsc(), vectors.astype(np.float64)
    # A tag that no article has, or that all have, leaves nothing to fit.
    bias = np.where(truth.sum(0) == truth.shape[0], 1, -2).astype(np.float32)
    for tag in track(range(len(bias)), "Fitting an SVM a tag", len(bias)):
        has_it = columns[:, [tag]].toarray().ravel() > 0
        if 0 < has_it.sum() < len(has_it):
            svm = LinearSVC(C=cost, dual=True, tol=0.01, random_state=0).fit(vectors, has_it)
            weights[:, tag], bias[tag] = svm.coef_[0], svm.intercept_[0]
    return {"weights": weights, "bias": bias}


def margins(svms: Learned, vectors: Any) -> Matrix:
    return np.asarray(vectors @ svms["weights"].astype(np.float32) + svms["bias"])
