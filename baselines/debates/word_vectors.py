"""Word vectors from political speech, by factorising a table of co-occurrences."""

import numpy as np
import numpy.typing as npt
import scipy.sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from seqbench.baselines.neural.words import FIRST_WORD, WordRows

_WINDOW = 5


def word_vectors(sentences: WordRows, words: int, width: int) -> npt.NDArray[np.float32]:
    """Unit vectors by SVD of positive pointwise mutual information, as in Levy et al. (2015)."""
    counts = scipy.sparse.csr_array((words, words), dtype=np.float32)
    for gap in range(1, min(_WINDOW + 1, sentences.shape[1])):
        left, right = sentences[:, :-gap], sentences[:, gap:]
        both = (left >= FIRST_WORD) & (right >= FIRST_WORD)
        weights = np.full(np.count_nonzero(both), 1 / gap, np.float32)
        counts += scipy.sparse.csr_array((weights, (left[both], right[both])), counts.shape)
    pairs = (counts + counts.T).tocoo()
    totals = pairs.sum(axis=1)
    contexts = totals**0.75 / (totals**0.75).sum()
    pairs.data = np.log(pairs.data / totals[pairs.row] / contexts[pairs.col]).clip(0)
    left, strengths, _ = randomized_svd(pairs.tocsr(), width, n_iter=3, random_state=0)
    vectors = np.zeros((words, width), np.float32)
    vectors[:, : len(strengths)] = normalize(left * np.sqrt(strengths))
    return vectors
