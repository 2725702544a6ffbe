"""Each metric against scikit-learn, pytrec_eval or its definition by brute force."""

from itertools import permutations
from statistics import mean

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import seqbench

CUTOFFS = (1, 3, 5, 10, 20, 50)


def evaluate(kind, gold, predicted, **options):
    ids = [f"r{at}" for at in range(len(next(iter(gold.values()))))]
    backwards = {name: list(values)[::-1] for name, values in {"id": ids, **predicted}.items()}
    return seqbench.evaluate(f"custom/{kind}", backwards, gold={"id": ids, **gold}, **options)


@given(st.lists(st.tuples(*map(st.sampled_from, ("xyz", "abcd", "abcd"))), min_size=1, max_size=30))
def test_labels_against_scikit_learn(rows):
    groups, gold, predicted = map(list, zip(*rows, strict=True))
    result = evaluate(
        "labels", {"label": gold, "group": groups}, {"label": predicted}, labels="abcd"
    )
    parts = [part for _, part in pd.DataFrame(rows).groupby(0)]
    for key, average in {"macro_f1": "macro", "micro_f1": "micro", "accuracy": "micro"}.items():
        expected = mean(metrics.f1_score(p[1], p[2], average=average) for p in parts)
        assert result[key] == pytest.approx(expected)


def test_per_label_table_and_slices_against_scikit_learn():
    gold, predicted, half = np.random.default_rng(0).choice(list("abc"), (3, 90))
    result = evaluate(
        "labels", {"label": gold, "Part": half}, {"label": predicted}, per_label=True, by="part"
    )
    expected = np.column_stack(
        metrics.precision_recall_fscore_support(gold, predicted, average=None)
    )
    assert [(r.precision, r.recall, r.f1, r.in_gold) for r in result.labels] == pytest.approx(
        expected
    )
    assert [part.name for part in result.slices] == list("abc")
    for part in result.slices:
        own = half == part.name
        assert part.metrics["macro_f1"].value == pytest.approx(
            metrics.f1_score(gold[own], predicted[own], average="macro")
        )


@given(
    st.lists(
        st.tuples(st.booleans(), st.sampled_from([-2, -1, -0.0, 0.0, 1, 1 + 2**-52, 3])),
        min_size=2,
        max_size=40,
    )
)
def test_scores_against_scikit_learn(rows):
    gold, tied = map(list, zip(*rows, strict=True))
    assume(len(set(gold)) == 2)
    assert evaluate("scores", {"label": gold}, {"score": tied})["auc"] == pytest.approx(
        metrics.roc_auc_score(gold, tied)
    )
    untied = tied + np.arange(len(rows)) / 100
    assert evaluate("scores", {"label": gold}, {"score": untied})[
        "average_precision"
    ] == pytest.approx(metrics.average_precision_score(gold, untied))


def by_definition(ranked):
    precisions = [sum(ranked[:rank]) / rank for rank, hit in enumerate(ranked, 1) if hit]
    return {
        "map": mean(precisions),
        "mrr": 1 / (ranked.index(True) + 1),
        "r_precision": sum(ranked[: sum(ranked)]) / sum(ranked),
        **{f"p@{k}": sum(ranked[:k]) / k for k in CUTOFFS},
    }


tied_group = st.lists(st.tuples(st.booleans(), st.integers(0, 2)), min_size=1, max_size=6)


@given(
    st.lists(tied_group.filter(lambda rows: any(hit for hit, _ in rows)), min_size=1, max_size=3)
)
def test_ties_get_the_mean_over_all_orders(groups):
    expected = pd.DataFrame(
        pd.DataFrame(
            by_definition([hit for hit, _ in sorted(order, key=lambda row: -row[1])])
            for order in permutations(rows)
        ).mean()
        for rows in groups
    ).mean()
    flat = [(at, *row) for at, rows in enumerate(groups) for row in rows]
    group, gold, scores = map(list, zip(*flat, strict=True))
    result = evaluate("ranking", {"label": gold, "group": group}, {"score": scores})
    assert {key: result[key] for key in expected.index} == pytest.approx(expected.to_dict())


def test_one_positive_among_four_ties():
    result = evaluate("scores", {"label": [1, 0, 0, 0]}, {"score": [0.5] * 4})
    assert result["average_precision"] == pytest.approx(25 / 48)
    assert (result["auc"], result.notes["tied_share"]) == (0.5, 1)


def test_a_constant_scorer_gains_nothing_from_the_order_of_rows():
    gold = {"label": [1] + [0] * 9_999, "group": ["q"] * 10_000}
    result = evaluate("ranking", gold, {"score": [1.0] * 10_000})
    harmonic = sum(1 / rank for rank in range(1, 10_001)) / 10_000
    assert (result["map"], result["mrr"]) == pytest.approx((harmonic, harmonic))


def test_trec_files_against_pytrec_eval(write):
    random = np.random.default_rng(0)
    qrels = {
        f"q{q}": {
            f"d{d}": int(random.integers(1, 3) if d == q else random.integers(-1, 3))
            for d in range(20 + 9 * q)
        }
        for q in range(8)
    }
    run = {
        q: dict(zip(docs, random.permutation(len(docs)) / 8, strict=True))
        for q, docs in qrels.items()
    }
    gold = write("qrels", "".join(f"{q} 0 {d} {g}\n" for q in qrels for d, g in qrels[q].items()))
    lines = [f"{q}\tQ0  {d} 1 {s} my-run\n" for q in run for d, s in run[q].items()]
    result = seqbench.evaluate("custom/ranking", write("run", "".join(lines[::-1])), gold=gold)
    names = {"map": "map", "mrr": "recip_rank", "r_precision": "Rprec"}
    names |= {f"p@{k}": f"P_{k}" for k in CUTOFFS}
    by_query = pytrec_eval.RelevanceEvaluator(qrels, set(names.values())).evaluate(run)
    for key, name in names.items():
        assert result[key] == pytest.approx(mean(query[name] for query in by_query.values()))
    with pytest.raises(seqbench.InputError, match=r"(?s)missing.*fixed list of candidates"):
        seqbench.evaluate("custom/ranking", write("short", "".join(lines[20:])), gold=gold)


def test_a_group_with_no_positive_is_left_out_and_counted():
    gold = {"label": [0, 0, 0, 1], "group": list("aabb")}
    result = evaluate("ranking", gold, {"score": [1, 2, 2, 1]})
    assert (result["map"], result.notes["groups_without_positive"]) == (0.5, 1)


def test_undefined_is_never_zero():
    result = evaluate("scores", {"label": [0, 0]}, {"score": [1, 2]})
    assert result["auc"] is result["average_precision"] is None
    assert "undefined" in str(result)
    assert evaluate("ranking", {"label": [0], "group": ["a"]}, {"score": [1]})["map"] is None
    assert evaluate("scores", {"label": [1, 1]}, {"score": [1, 2]})["auc"] is None


@given(
    st.lists(
        st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=62),
        min_size=1,
        max_size=5,
    )
)
def test_skips_by_definition(sessions):
    gold, predicted = (["".join(str(int(t[side])) for t in s) for s in sessions] for side in (0, 1))
    right = [[a == b for a, b in session] for session in sessions]
    result = evaluate("skips", {"skips": gold}, {"skips": predicted}, by="position")
    assert result["first_track_accuracy"] == pytest.approx(mean(r[0] for r in right))
    assert result["mean_average_accuracy"] == pytest.approx(
        mean(mean(hit * sum(r[:i]) / i for i, hit in enumerate(r, 1)) for r in right)
    )
    assert [part.metrics["accuracy"].value for part in result.slices] == pytest.approx(
        [mean(r[at] for r in right if len(r) > at) for at in range(max(map(len, right)))]
    )


@pytest.mark.parametrize(("wrong", "value"), list(enumerate([0.543, 0.643, 0.710, 0.760, 0.800])))
def test_skips_against_adapas_check_values(wrong, value):
    predicted = [int(at == wrong) for at in range(5)]
    for spelled in ("".join(map(str, predicted)), predicted, str(predicted)):
        result = evaluate("skips", {"skips": ["00000"]}, {"skips": [spelled]})
        assert result["mean_average_accuracy"] == pytest.approx(value, abs=5e-4)
