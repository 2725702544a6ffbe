"""Seeded, made-up test sets of the real tasks' sizes, for the coverage of intervals and the
false-positive rate of tests. Run it with: python -m bench.simulation
"""

from functools import cache

import numpy as np
from tabulate import tabulate

from seqbench.benchmarks.metrics.curves import auc, average_precision
from seqbench.benchmarks.metrics.f1 import Confusion
from seqbench.benchmarks.metrics.ranking import CUTOFFS, Ranked
from seqbench.benchmarks.metrics.skips import average_accuracy
from seqbench.benchmarks.statistics.estimate import Mean, combined, score
from seqbench.benchmarks.statistics.label_swaps import swap_test
from seqbench.benchmarks.statistics.paired import ALPHA, difference_interval, paired_test

# Test claims and training labels of each MultiFC site.
SITE_CLAIMS = [43, 43, 29, 36, 3, 11, 7, 1, 42, 295, 131, 3, 5]
SITE_CLAIMS += [7, 23, 6, 1538, 137, 2, 645, 10, 8, 332, 50, 65, 19]
SITE_LABELS = [3, 7, 2, 4, 3, 3, 5, 3, 10, 6, 7, 3, 3, 4, 7, 3, 9, 6, 2, 12, 6, 6, 27, 4, 8, 7]
SITES = np.repeat(np.arange(len(SITE_CLAIMS)), SITE_CLAIMS)
SHARES = np.array([np.arange(1, 28) ** -1.3 * (np.arange(27) < n) for n in SITE_LABELS])
THRESHOLDS = (np.cumsum(SHARES, 1) / SHARES.sum(1, keepdims=True))[SITES]
TRANSCRIPT_POOL = 2000


def claim_labels(random, skill):
    """Gold and two systems, each right with chance `skill` and otherwise guessing."""
    gold, *guesses = (random.random((3, len(SITES), 1)) > THRESHOLDS).sum(-1)
    return gold, *(np.where(random.random(len(gold)) < skill, gold, guess) for guess in guesses)


def claims(random, skill):
    gold, *systems = claim_labels(random, skill)
    tables = [Confusion(SITES, gold, system) for system in systems]
    return [{"macro_f1": table.macro_f1(), "micro_f1": table.accuracy()} for table in tables]


@cache
def transcript_pool(skill):
    """Two equally good systems' metrics on transcripts that differ in length and difficulty."""
    random = np.random.default_rng(1)
    sizes = random.integers(500, 1720, TRANSCRIPT_POOL)
    groups = np.repeat(np.arange(TRANSCRIPT_POOL), sizes)
    line = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups]
    positive = line < random.integers(10, 28, TRANSCRIPT_POOL)[groups]
    signal = positive * random.normal(skill, 0.3, TRANSCRIPT_POOL)[groups]
    systems = []
    for _ in range(2):
        ranked = Ranked(positive, signal + random.normal(size=len(groups)), groups)
        systems.append(
            {
                "map": ranked.average_precision(),
                "mrr": ranked.reciprocal_rank(),
                "r_precision": ranked.r_precision(),
                **{f"p@{cutoff}": ranked.precision_at(cutoff) for cutoff in CUTOFFS},
            }
        )
    return systems


def debates(random, skill):
    drawn = random.integers(TRANSCRIPT_POOL, size=7)
    return [{k: Mean(v[drawn]) for k, v in system.items()} for system in transcript_pool(skill)]


def sessions(random, skill):
    tracks, systems = random.integers(5, 11, 5955), []
    for chance_of_miss in random.beta(1, skill / (1 - skill), (2, len(tracks), 1)):
        missed = (random.random((len(tracks), 10)) < chance_of_miss) & (
            np.arange(10) < tracks[:, None]
        )
        systems.append(
            {
                "mean_average_accuracy": Mean(
                    average_accuracy(1 << tracks | missed @ (1 << np.arange(10)))
                ),
                "first_track_accuracy": Mean(1.0 - missed[:, 0]),
            }
        )
    return systems


def gaze(random, skill):
    """An item's two versions share most of their score, as their texts share a length."""
    items, fake = np.arange(119) // 2, np.arange(119) % 2 == 0
    shared = random.normal(size=60)[items] + skill * fake
    rankings = [Ranked(fake, shared + random.normal(0, 0.6, 119)) for _ in range(2)]
    return [
        {"auc": auc(r).clustered(items), "average_precision": average_precision(r).clustered(items)}
        for r in rankings
    ]


DESIGNS = {claims: (0.1, 0.5), debates: (0.5, 1.0, 1.6), sessions: (0.6, 0.8), gaze: (0.5, 1.2)}


def simulate(design, skill, rounds):
    """For each metric: its true value, and the shares of rounds in which its interval holds that
    value, in which that of the difference holds 0, and in which the test wrongly rejects.

    The true value is the mean score of test sets of this size.
    """
    random = np.random.default_rng(0)
    seen = {}
    for _ in range(rounds):
        a, b = design(random, skill)
        for key in a:
            own, gap = score(a[key]), combined((1, a[key]), (-1, b[key]))
            apart = difference_interval(gap)
            seen.setdefault(key, []).append(
                (
                    own.value,
                    own.low,
                    own.high,
                    apart.low <= 0 <= apart.high,
                    paired_test(gap).p <= ALPHA,
                )
            )
    results = {}
    for key, rows in seen.items():
        value, low, high, holds_zero, rejects = np.array(rows, float).T
        truth = value.mean()
        results[key] = (
            truth,
            np.mean((low <= truth) & (truth <= high)),
            holds_zero.mean(),
            rejects.mean(),
        )
    return results


def label_swap_rejections(skill, rounds):
    random = np.random.default_rng(0)
    tests = (swap_test(SITES, *claim_labels(random, skill), macro=True) for _ in range(rounds))
    return np.mean([test.p <= ALPHA for test in tests])


if __name__ == "__main__":
    table = [
        [design.__name__, key, *figures]
        for design, skills in DESIGNS.items()
        for skill in skills
        for key, figures in simulate(design, skill, 4000).items()
    ]
    header = ["design", "metric", "true value", "coverage", "of the difference", "false positives"]
    print(tabulate(table, header, "pipe", floatfmt=".3f"))
    print(f"\nLabel swaps on macro-F1, false positives: {label_swap_rejections(0.5, 400):.3f}")
