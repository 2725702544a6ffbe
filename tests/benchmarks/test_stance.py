"""Macro-F1 over named labels, clustered labels, the official forms, and folds in time."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

import seqbench
from seqbench.baselines.auxiliary import auxiliary_rows
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.gold import Gold
from seqbench.loaders.audit import normalised

A, B, THREADS = "stance/semeval2016-a", "stance/semeval2016-b", "stance/rumoureval2017"
STANCES = st.sampled_from(["FAVOR", "AGAINST", "NONE"])


def table(labels):
    return {"id": list(range(len(labels))), "label": list(labels)}


def official_f1(gold, guess):
    return f1_score(gold, guess, labels=["FAVOR", "AGAINST"], average="macro", zero_division=0)


@given(st.lists(st.tuples(STANCES, STANCES), min_size=2, max_size=8))
def test_named_labels_and_their_jackknife(rows):
    gold, guess = np.array(rows).T
    truth = Gold(find_task(A), source=table(gold))
    estimate = truth.kind.measure(truth.read(table(guess))).estimates["macro_f1"]
    assert estimate.value == pytest.approx(official_f1(gold, guess))
    without = [official_f1(np.delete(gold, at), np.delete(guess, at)) for at in range(len(rows))]
    assert estimate.variance == pytest.approx(np.var(without) * (len(rows) - 1))


def test_the_swap_test_follows_the_named_labels():
    gold, a, b = np.array(["FAVOR", "AGAINST", "NONE"])[
        [[0, 0, 1, 1, 2, 2, 2], [0, 0, 1, 1, 0, 1, 2], [2, 1, 2, 1, 2, 2, 0]]
    ]
    gaps = [
        abs(official_f1(gold, np.where(swap, b, a)) - official_f1(gold, np.where(swap, a, b)))
        for swap in product([False, True], repeat=len(gold))
    ]
    pair = seqbench.compare(A, table(a), table(b), gold=table(gold)).pairs[0]
    assert pair.p == pytest.approx(np.mean(np.array(gaps) >= gaps[0] - 1e-9))


@pytest.mark.parametrize(
    ("task", "expected"), [(A, 0.6522), (B, 0.2972), (THREADS, 0.7417), ("claims/liar", 0.2081)]
)
def test_the_majority(task, expected, mirror):
    result = seqbench.evaluate(task, seqbench.run(task, "majority"))
    assert round(result[find_task(task).primary], 4) == expected


def test_the_four_column_form(mirror, write):
    folder = mirror / "semeval2016-task6-stance"
    test, train = (
        folder / "SemEval2016-Task6-subtaskA-testdata-gold.txt",
        folder / "semeval2016-task6-trainingdata.txt",
    )
    head, *lines = test.read_text().splitlines()
    renumbered = [f"7\t{line.partition('\t')[2]}".replace("\tNONE", "\tUNKNOWN") for line in lines]
    frame = pl.read_csv(test, separator="\t", quote_char=None)
    frame.write_excel("saved.xlsx")
    frame.write_csv("saved.csv", separator=";")
    for given_ in (write("a.txt", "\r\n".join(renumbered)), "saved.xlsx", "saved.csv"):
        assert seqbench.evaluate(A, given_)["accuracy"] == 1
    assert seqbench.evaluate(B, folder / "gold_trump.txt")["macro_f1"] == 1
    assert seqbench.evaluate(A, train, gold=train).rows == 2814
    assert (
        round(seqbench.evaluate(A, seqbench.run(A, "majority"), gold=test)["macro_f1"], 4) == 0.6522
    )
    with pytest.raises(seqbench.InputError, match=r"(?s)2 rows with another tweet.*line 2"):
        seqbench.evaluate(A, write("b.txt", "\n".join([head, lines[1], lines[0], *lines[2:]])))
    with pytest.raises(seqbench.InputError, match="1,248 lines and the gold has 1,249"):
        seqbench.evaluate(A, write("c.txt", "\n".join([head, *lines[1:]])))


def test_rumourevals_json(mirror, write):
    gold = mirror / "rumoureval-2017/test-annotations/subtaskA.json"
    labels = json.loads(gold.read_text())
    comments = write("a.json", json.dumps(dict.fromkeys(labels, "comment"), indent=1))
    by_thread, by_row = (
        seqbench.evaluate(THREADS, comments, by="depth"),
        seqbench.evaluate(THREADS, comments, gold=gold),
    )
    assert by_thread["accuracy"] == by_row["accuracy"] == 778 / 1049
    assert (by_thread.unit, by_row.unit) == ("thread", "row")
    assert by_thread.metrics["accuracy"].low < by_row.metrics["accuracy"].low - 0.01
    assert (by_thread.slices[0].name, by_thread.slices[0].rows) == ("0", 28)
    labels.popitem()
    with pytest.raises(seqbench.InputError, match="1 row whose id is missing"):
        seqbench.evaluate(THREADS, write("b.json", json.dumps(labels)))


def test_the_past_is_all_that_is_given(mirror):
    task = find_task("rumours/pheme-temporal")
    rows = pl.concat([task.scan("train"), task.scan("test")]).collect()
    for fold in range(4):
        given_ = rows.join(seqbench.inputs(task, "train", fold=fold), "id", "semi")
        scored = rows.join(seqbench.inputs(task, fold=fold), "id", "semi")
        assert not set(given_["id"]) & set(scored["id"])
        shots, past = given_.filter(fold=fold), given_.filter(pl.col("fold") != fold)
        assert shots["label"].value_counts()["count"].to_list() == [10, 10]
        assert past["time"].max() < scored["time"].min()


def test_only_a_new_domain_shows_its_inputs_while_fitting(mirror):
    sizes = []

    class Spy(seqbench.Model):
        kinds = ("labels",)

        def fit(self, train, dev):
            rows = self.context.unlabelled()
            assert "label" not in rows
            sizes.append(len(rows))

        def predict(self, inputs):
            return ["rumour"] * len(inputs)

    task = find_task("rumours/pheme")
    seqbench.run(task, Spy)
    seqbench.run(replace(task, folds="chance"), Spy)
    assert sizes == [1143, 890, 1221, 2079, 469, 0, 0, 0, 0, 0]


def test_auxiliary_data_lacks_shared_claims_and_threads(mirror):
    def both(main, other, rows=None):
        held = seqbench.inputs(main) if rows is None else rows
        dataset = find_task(other).dataset
        nothing = held.clear()
        return held, auxiliary_rows(nothing, dataset, nothing), auxiliary_rows(held, dataset, held)

    for main, other in (("claims/liar", "claims/multifc"), ("claims/multifc", "claims/liar")):
        held, whole, kept = (set(r.select(normalised("claim"))["claim"]) for r in both(main, other))
        assert len(held & whole) > 900
        assert kept == whole - held
    held, whole, kept = (set(rows["thread"]) for rows in both(THREADS, "rumours/pheme"))
    assert held & whole
    assert not held & kept
    _, whole, kept = both("rumours/pheme", THREADS, seqbench.inputs("rumours/pheme", fold=0))
    assert set(whole["event"]) - set(kept["event"]) == {"ferguson"}
