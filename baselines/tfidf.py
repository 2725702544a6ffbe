"""TF-IDF whose fitted state is plain lists and arrays, which can be saved."""

from collections.abc import Iterable
from typing import Any

import numpy as np
lazy import scipy.sparse
lazy from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from seqbench.baselines.lists import largest
from seqbench.baselines.model import Learned
from seqbench.core.errors import InputError


def _steps(options: dict[str, Any], **more: Any) -> tuple[CountVectorizer, TfidfTransformer]:
    rest = options | {"max_features": None}
    ngrams = (rest.pop("shortest", 1), rest.pop("longest", 1))
    weigher = TfidfTransformer(sublinear_tf=rest.pop("sublinear_tf", False))
    return CountVectorizer(ngram_range=ngrams, dtype=np.float32, **rest, **more), weigher


def fit_tfidf(texts: Iterable[str], **options: Any) -> tuple[Learned, Any]:
    """`shortest` and `longest` bound the n-grams; other options are scikit-learn's."""
    counter, weigher = _steps(options)
    try:
        counts, terms = counter.fit_transform(texts), counter.get_feature_names_out()
    except ValueError as error:
        raise InputError("The training texts share too few words to learn from.") from error
    # Among equally frequent terms, scikit-learn keeps others on another kind of CPU.
    if most := options.get("max_features"):
        kept = largest(np.asarray(counts.sum(0)), most)[0]
        counts, terms = counts[:, kept], terms[kept]
    matrix = weigher.fit(counts).transform(counts, copy=False)
    return {"options": options, "terms": terms.tolist(), "idf": weigher.idf_}, matrix


def apply_tfidf(learned: Learned, texts: Iterable[str]) -> Any:
    counter, weigher = _steps(learned["options"], vocabulary=learned["terms"])
    weigher.idf_ = learned["idf"]
    return weigher.transform(counter.transform(texts), copy=False)


def side_by_side(*matrices: Any) -> Any:
    return scipy.sparse.hstack([scipy.sparse.csr_matrix(m) for m in matrices], "csr", np.float32)
