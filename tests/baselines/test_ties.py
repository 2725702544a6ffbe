"""Ties are settled by position, and so alike on every kind of CPU."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from seqbench.baselines.lists import largest
from seqbench.baselines.next_session.averages import nearest_items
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


def test_the_mean_of_two_items_is_as_near_to_both():
    vectors = normalize(np.random.default_rng(0).standard_normal((200, 256), np.float32))
    learned = {"vectors": vectors, "items": list(map(str, range(200)))}
    lists = nearest_items(normalize(vectors[::2] + vectors[1::2]), learned).to_list()
    assert np.mean([first["score"] == second["score"] for first, second, *_ in lists]) > 0.97
