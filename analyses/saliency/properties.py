"""The five diagnostic properties of Atanasova et al. 2020. Weights are (text, word) or, for all
labels, (text, label, word)."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
import numpy.typing as npt
import scipy.sparse
import scipy.special
import scipy.stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import cross_val_predict

from seqbench.analyses.saliency.classifiers import Texts
from seqbench.benchmarks.arrays import Floats, Ints

SHARES_MASKED = np.linspace(0, 1, 11)
_PAIRS = 2000


def of_label(weights: Floats, labels: Ints) -> Floats:
    return np.asarray(weights[np.arange(len(labels)), labels])


def human_agreement(weights: Floats, marked: Sequence[Sequence[bool]]) -> float | None:
    """Mean average precision, over the texts that are marked in part: others have no order."""
    precisions = [
        average_precision_score(marks, own[: len(marks)])
        for own, marks in zip(weights, marked, strict=True)
        if any(marks) and not all(marks)
    ]
    return float(np.mean(precisions)) if precisions else None


def confidence_error(weights: Floats, logits: Floats) -> float:
    """The cross-validated mean absolute error of a line from weights to the model's confidence.

    It reads by how much the predicted label's weights exceed the other labels'.
    """
    said, confidence = logits.argmax(1), scipy.special.softmax(logits, 1).max(1)
    is_other = np.arange(logits.shape[1]) != said[:, None]
    others = weights[is_other]
    gaps = of_label(weights, said)[:, None] - others.reshape(len(said), -1, weights.shape[2])
    pooled = [gaps.max(1), gaps.mean(1), gaps.min(1)]
    features = np.column_stack([one.sum(1) for one in pooled])
    guessed = cross_val_predict(LinearRegression(), features, confidence, cv=5)
    return float(np.abs(guessed - confidence).mean())


def faithfulness(weights: Floats, texts: Texts, macro_f1: Callable[[Floats], float]) -> float:
    """The area under the model's score as ever more of the weightiest words are masked."""
    order = np.argsort(np.where(texts.present, -weights, np.inf), axis=1, kind="stable")
    ranks = np.argsort(order, axis=1)
    masked = (np.round(share * texts.lengths)[:, None] for share in SHARES_MASKED)
    scores = [macro_f1((ranks >= count).astype(float)) for count in masked]
    return float(np.trapezoid(scores, SHARES_MASKED))


def _distances(one: Sequence[Floats], other: Sequence[Floats]) -> Floats:
    """For each text, the mean absolute difference of activations, averaged over the layers."""
    layers = zip(one, other, strict=True)
    return np.asarray(np.mean([np.abs(a - b).mean(1) for a, b in layers], axis=0))


def _correlation(a: Floats, b: Floats) -> float | None:
    varies = np.ptp(a) > 0 and np.ptp(b) > 0
    return float(scipy.stats.spearmanr(a, b).statistic) if varies else None


def rationale_consistency(
    weights: Sequence[Floats], activations: Sequence[Sequence[Floats]], texts: Texts
) -> float | None:
    """Whether models that differ more within give a text more different weights."""
    pairs = list(combinations(range(len(weights)), 2))
    within = [_distances(activations[a], activations[b]) for a, b in pairs]
    shown = [np.abs(weights[a] - weights[b]).sum(1) / texts.lengths for a, b in pairs]
    return _correlation(np.concatenate(within), np.concatenate(shown))


def _by_word(values: npt.NDArray[np.generic], texts: Texts) -> scipy.sparse.csr_array:
    """A column for each word of the vocabulary, with the sum of its values in the text."""
    rows, places = np.nonzero(texts.present)
    return scipy.sparse.csr_array((values[rows, places], (rows, texts.words[rows, places])))


def text_pairs(texts: Texts, seed: int) -> tuple[Ints, Ints]:
    """Those that share the most of their words, and as many others at random."""
    has = _by_word(texts.present, texts).astype(float)
    shared, (first, second) = (has @ has.T).toarray(), np.triu_indices(len(texts.lengths), 1)
    either = shared[first, first] + shared[second, second] - shared[first, second]
    order = np.argsort(-shared[first, second] / either, kind="stable")
    count = min(_PAIRS, len(order) // 2)
    chosen = [*order[:count], *np.random.default_rng(seed).choice(order[count:], count, False)]
    return first[chosen], second[chosen]


def dataset_consistency(
    weights: Floats, activations: Sequence[Floats], texts: Texts, pairs: tuple[Ints, Ints]
) -> float | None:
    """Whether texts that a model treats more differently get more different weights."""
    (first, second), has = pairs, _by_word(texts.present, texts)
    by_word = _by_word(weights, texts)
    shown = abs(by_word[first] - by_word[second]).sum(1) / (has[first] + has[second]).sum(1)
    within = _distances(*([layer[rows] for layer in activations] for rows in pairs))
    return _correlation(within, shown)
