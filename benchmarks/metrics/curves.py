"""Areas under the ROC and precision-recall curves of one ranking, with each row's influence."""

import math

import numpy as np

from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.metrics.ranking import Ranked
from seqbench.benchmarks.statistics.estimate import UNDEFINED, Linearised


def _estimate(ranked: Ranked, value: float, of_positive: Floats, of_negative: Floats) -> Linearised:
    """From the influence of a positive and of a negative row in each block."""
    in_rank_order = np.repeat(of_negative, ranked.sizes)
    in_rank_order[ranked.positive] = np.repeat(of_positive, ranked.positives)
    parts = np.empty(len(ranked.order))
    parts[ranked.order] = in_rank_order
    positives = int(ranked.seen[-1])
    rarer = min(positives, len(parts) - positives)
    return Linearised(value, parts, rarer - 1, rarer)


def _pairs(count: int) -> float:
    return math.sqrt(count * max(1, count - 1))


def auc(ranked: Ranked) -> Linearised:
    """Ties count half. The variance is DeLong's."""
    positives = int(ranked.seen[-1])
    negatives = len(ranked.order) - positives
    if not positives or not negatives:
        return UNDEFINED
    positives_above = ranked.seen[ranked.starts] + ranked.positives / 2
    beaten = 1 - (ranked.starts + ranked.sizes / 2 - positives_above) / negatives
    value = float(beaten @ ranked.positives) / positives
    of_negative = (positives_above / positives - value) / _pairs(negatives)
    return _estimate(ranked, value, (beaten - value) / _pairs(positives), of_negative)


def average_precision(ranked: Ranked) -> Linearised:
    positives = int(ranked.seen[-1])
    if not positives:
        return UNDEFINED
    value = float(ranked.average_precision()[0])
    # A row counts as its own precision if it is positive, and through that of those below it.
    rank = ranked.starts + (ranked.sizes + 1) / 2
    precision = (ranked.seen[ranked.starts] + (ranked.positives + 1) / 2) / rank
    weight = ranked.positives / np.maximum(rank - 1, 1)

    def below(terms: Floats) -> Floats:
        return np.asarray(terms.sum() - np.cumsum(terms) + terms * (0.5 - 0.5 / ranked.sizes))

    of_negative = -below(weight * precision)
    of_positive = precision - value + below(weight) + of_negative
    scale = _pairs(positives)
    return _estimate(ranked, value, of_positive / scale, of_negative / scale)
