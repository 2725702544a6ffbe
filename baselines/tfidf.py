"""TF-IDF whose fitted state is plain lists and arrays, which can be saved."""

from collections.abc import Iterable
from typing import Any

import numpy as np
lazy import scipy.sparse
lazy from sklearn.feature_extraction.text import TfidfVectorizer

from seqbench.baselines.model import Learned


def _vectorizer(options: dict[str, Any], **more: Any) -> TfidfVectorizer:
    ngrams = (options.get("shortest", 1), options.get("longest", 1))
    passed = {key: value for key, value in options.items() if key not in ("shortest", "longest")}
    return TfidfVectorizer(ngram_range=ngrams, dtype=np.float32, **passed, **more)


def fit_tfidf(texts: Iterable[str], **options: Any) -> tuple[Learned, Any]:
    """`shortest` and `longest` bound the n-grams; other options are scikit-learn's."""
    vectorizer = _vectorizer(options)
    matrix = vectorizer.fit_transform(texts)
    terms = vectorizer.get_feature_names_out().tolist()
    return {"options": options, "terms": terms, "idf": vectorizer.idf_}, matrix


def apply_tfidf(learned: Learned, texts: Iterable[str]) -> Any:
    vectorizer = _vectorizer(learned["options"], vocabulary=learned["terms"])
    vectorizer.idf_ = learned["idf"]
    return vectorizer.transform(texts)


def side_by_side(*matrices: Any) -> Any:
    return scipy.sparse.hstack([scipy.sparse.csr_matrix(m) for m in matrices], "csr", np.float32)
