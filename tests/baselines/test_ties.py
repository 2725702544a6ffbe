"""Ties are settled by position, and so alike on every kind of CPU."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.feature_extraction.text import TfidfVectorizer

from seqbench.baselines.lists import largest
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf

FEW_VALUES = st.sampled_from([-np.inf, 0.0, 1.0, 2.0])


@given(
    arrays(np.float32, array_shapes(min_dims=2, max_dims=2, max_side=40), elements=FEW_VALUES),
    st.integers(1, 50),
)
def test_the_largest_are_those_of_a_stable_sort(scores, count):
    expected = np.sort(np.argsort(-scores, 1, stable=True)[:, :count], 1)
    assert largest(scores, count).tolist() == expected.tolist()


def test_of_equally_frequent_terms_the_first_in_the_alphabet_are_kept():
    rare = [f"w{number:03}" for number in range(500)]
    texts = [f"{word} zebra zebra" for word in reversed(rare)]
    learned, matrix = fit_tfidf(texts, max_features=101, sublinear_tf=True)
    assert learned["terms"] == [*rare[:100], "zebra"]
    oracle = TfidfVectorizer(vocabulary=learned["terms"], sublinear_tf=True).fit_transform(texts)
    for ours in (matrix, apply_tfidf(learned, texts)):
        np.testing.assert_allclose(ours.toarray(), oracle.toarray(), atol=1e-6)
