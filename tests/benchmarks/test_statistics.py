from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, f1_score

import seqbench
from bench import simulation
from seqbench.benchmarks.metrics.curves import auc, average_precision
from seqbench.benchmarks.metrics.f1 import Confusion
from seqbench.benchmarks.metrics.ranking import Ranked
from seqbench.benchmarks.statistics import label_swaps
from seqbench.benchmarks.statistics.estimate import Mean, score
from seqbench.benchmarks.statistics.label_swaps import swap_test
from seqbench.benchmarks.statistics.paired import holm, paired_test
from seqbench.benchmarks.statistics.student import critical_t, two_sided_p


@pytest.mark.parametrize("freedom", [1, 2, 6, 9.5, 59, 5000, 3e7])
def test_students_t_against_scipy(freedom):
    assert critical_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-5)
    for t in (0, 0.5, 2, 6):
        assert two_sided_p(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom), rel=1e-3)


@pytest.mark.parametrize("hits", [0, 3, 7])
def test_a_proportion_gets_wilsons_interval(hits):
    found = score(Mean(np.arange(7) < hits))
    expected = stats.binomtest(hits, 7).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-5)


def test_macro_f1_variance_is_the_jackknifes():
    gold, predicted = np.random.default_rng(0).geometric(0.5, (2, 40))
    without = [
        f1_score(np.delete(gold, at), np.delete(predicted, at), average="macro") for at in range(40)
    ]
    estimate = Confusion(np.zeros(40, int), gold, predicted).macro_f1()
    assert estimate.variance == pytest.approx(39 * np.var(without))


def test_auc_variance_is_delongs():
    random = np.random.default_rng(0)
    positive = random.random(80) < 0.4
    scores = (random.normal(size=80) + positive).round()
    wins = (np.sign(scores[positive, None] - scores[~positive]) + 1) / 2
    delong = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    assert auc(Ranked(positive, scores)).variance == pytest.approx(delong)


def test_average_precision_variance_is_near_the_jackknifes():
    random = np.random.default_rng(0)
    positive = random.random(300) < 0.3
    scores = random.normal(size=300) + positive
    without = [
        average_precision_score(np.delete(positive, at), np.delete(scores, at)) for at in range(300)
    ]
    assert average_precision(Ranked(positive, scores)).variance == pytest.approx(
        299 * np.var(without), rel=0.1
    )


@pytest.mark.parametrize(("units", "tolerance"), [(7, 1e-12), (200, 0.02), (3000, 0.03)])
def test_sign_flips_against_scipy(units, tolerance):
    noise = np.random.default_rng(1).normal(size=units)
    differences = (8 * (noise - noise.mean() + 1.5 * units**-0.5)).round()
    expected = stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", n_resamples=4000, rng=0
    )
    assert paired_test(Mean(differences)).p == pytest.approx(expected.pvalue, abs=tolerance)


@pytest.mark.parametrize("average", ["macro", "micro"])
def test_label_swaps_by_brute_force(average):
    groups, gold = np.array([0, 0, 0, 0, 1, 1, 1, 2]), np.array([0, 1, 2, 2, 0, 1, 1, 0])
    a, b = np.array([0, 1, 2, 1, 0, 1, 3, 0]), np.array([1, 1, 0, 2, 1, 3, 0, 0])

    def gap(first, second):
        f1 = [
            [f1_score(gold[groups == g], s[groups == g], average=average) for g in (0, 1)]
            for s in (first, second)
        ]
        return abs(sum(f1[0]) - sum(f1[1]))

    swaps = [np.insert(s, [1, 6], False) for s in product([False, True], repeat=6)]
    expected = np.mean(
        [gap(np.where(s, b, a), np.where(s, a, b)) >= gap(a, b) - 1e-9 for s in swaps]
    )
    assert swap_test(groups, gold, a, b, average == "macro").p == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "rows"), [(10, 14), (38, 64), (39, 65), (73, 128), (521, 1000)])
def test_sampled_label_swaps_on_accuracy_are_mcnemars_test(wins, rows):
    a = np.arange(rows) < wins
    found = swap_test(np.zeros(rows, int), np.ones(rows, int), a * 1, ~a * 1, macro=False)
    assert found.p == pytest.approx(stats.binomtest(wins, rows).pvalue, abs=0.01)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


@pytest.mark.parametrize("kind", ["labels", "scores", "ranking", "skips"])
def test_a_system_against_itself(kind):
    bits = np.random.default_rng(0).choice(["0", "1"], (2, 200))
    gold = {"id": range(200), "group": np.arange(200) % 7, "label": bits[0], "skips": bits[0]}
    system = {"id": range(200), "prediction": bits[1]}
    (pair,) = seqbench.compare(f"custom/{kind}", system, system, gold=gold).pairs
    assert (pair.difference, pair.low, pair.high, pair.p, pair.p_adjusted) == (0, 0, 0, 1, 1)


def test_seven_units_are_enumerated_and_the_limit_is_said():
    gold = {"id": range(14), "label": [1, 0] * 7, "group": np.arange(14) // 2}
    right, wrong = ({"id": range(14), "score": scores * 7} for scores in ([1, 0], [0, 1]))
    result = seqbench.compare("custom/ranking", right, wrong, wrong, gold=gold)
    assert [(p.difference, p.p, p.p_adjusted) for p in result.pairs] == [
        (0.5, 1 / 64, 3 / 64)
    ] * 2 + [(0, 1, 1)]
    assert "the smallest possible p is 0.01562" in str(result)


@pytest.mark.parametrize(
    ("design", "skill", "rounds"),
    [
        (simulation.claims, 0.5, 2000),
        (simulation.debates, 1.0, 4000),
        (simulation.debates, 1.6, 4000),
        (simulation.sessions, 0.6, 1000),
        (simulation.gaze, 0.5, 2000),
    ],
)
def test_coverage_and_false_positives_at_the_real_sizes(design, skill, rounds):
    for metric, (_, covered, _, rejected) in simulation.simulate(design, skill, rounds).items():
        # Seven values that are each 0 or 1, or nearly so, allow only a few different intervals.
        is_coarse = metric in ("mrr", "p@1", "p@3", "p@5", "p@10")
        assert (0.91 <= covered <= 0.99) if is_coarse else (0.93 <= covered <= 0.97), metric
        assert rejected <= 0.05 + 2.5 * np.sqrt(0.05 * 0.95 / rounds), metric


def test_false_positives_of_label_swaps():
    assert simulation.label_swap_rejections(0.9, 60) <= 0.1


@pytest.mark.parametrize("macro", [True, False])
def test_sparing_the_draws_changes_no_p(macro, monkeypatch):
    random = np.random.default_rng(0)
    groups, gold = random.integers(2, size=600), random.integers(3, size=600)
    best, *others = (
        np.where(random.random(600) < knows, gold, random.integers(3, size=600))
        for knows in np.linspace(0.8, 0.1, 9)
    )
    reach, reaches = label_swaps._reach, []
    monkeypatch.setattr(label_swaps, "_reach", lambda *a: reaches.append(reach(*a)) or reaches[-1])
    spared = [swap_test(groups, gold, best, other, macro) for other in others]
    assert max(reaches) < 0.5, "the last system is so far behind that its draws are spared"
    assert spared[0].p > spared[-1].p
    monkeypatch.setattr(label_swaps, "_reach", lambda *_: np.inf)
    assert [swap_test(groups, gold, best, other, macro) for other in others] == spared
