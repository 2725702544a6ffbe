"""Tasks with little to learn from give predictions or a reason, and never a traceback."""

import numpy as np
import polars as pl
import pytest

import seqbench
from seqbench.baselines.linear import fit_logistic, log_odds

TASK = """name = "lab/small"
kind = "ranking"
files = "rows.csv"
inputs = ["text"]
group = "transcript"
"""


@pytest.fixture
def task(write):
    def with_rows(positives, text=lambda n: f"we cut taxes {n % 5}"):
        """Rows 0 to 11 are train, 12 to 23 dev and the others test."""
        rows = pl.DataFrame(
            {"text": text(n), "label": int(n in (*positives, 24, 30)), "transcript": f"t{n // 6}"}
            | {"split": ("train", "dev", "test")[n // 12]}
            for n in range(36)
        )
        write("rows.csv", rows.write_csv())
        return str(write("task.toml", TASK))

    return with_rows


@pytest.mark.parametrize("model", ["ngram-svm", "positive-unlabelled"])
def test_one_label_is_refused(model, task, cli):
    assert "needs two" in cli("run", task([]), model, "-o", "p.csv", status=2)


def test_no_positive_in_dev(task, tiny_encoder):
    run = seqbench.run(task([0, 7]), "positive-unlabelled", settings={"encoder": tiny_encoder})
    assert run.predictions["score"].is_finite().all()


@pytest.mark.parametrize(("model", "text"), [("tfidf-ranker", "w{}x"), ("ngram-svm", "?")])
def test_texts_that_share_no_words(model, text, task, cli):
    assert "too few words" in cli("run", task([0, 13], text.format), model, "-o", "p.csv", status=2)


@pytest.mark.parametrize("model", ["tfidf-ranker", "ngram-svm"])
def test_blank_texts_are_scored(model, task):
    run = seqbench.run(task([1, 13], lambda n: "we cut taxes" if n % 5 else None), model)
    assert run.predictions["score"].is_finite().sum() == 12


@pytest.mark.parametrize("label", [0, 1])
def test_a_fold_of_one_label_scores_all_rows_as_that_label(label):
    odds = log_odds(fit_logistic(np.eye(3), np.full(3, label), alpha=1), np.eye(3))
    assert np.sign(odds).tolist() == [2 * label - 1] * 3
