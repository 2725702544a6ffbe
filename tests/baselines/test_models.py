"""Each model learns a planted signal, ignores padding and order, repeats, and survives saving."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import seqbench
from seqbench.baselines.claims.evidence_lstm import EvidenceLstm
from seqbench.baselines.debates.attention_training import nearest_of_other_label
from seqbench.baselines.debates.positive_unlabelled import soft_labels

pytestmark = pytest.mark.usefixtures("made_up_auxiliary_data")

SMALL_LSTM = {"width": 16, "batch_size": 16, "learning_rate": 0.02}
SMALL_ATTENTION = {"width": 8, "hidden": 8, "batch_size": 16, "learning_rate": 0.02, "parser": None}
CASES = {
    "tfidf-svm": ("demo/claims", {}),
    "evidence-lstm": ("demo/claims", SMALL_LSTM),
    "evidence-lstm multi-task": (
        "demo/claims",
        SMALL_LSTM | {"sharing": "multi-task", "metadata": False},
    ),
    "evidence-lstm single-task": (
        "demo/claims",
        SMALL_LSTM | {"sharing": "single-task", "reads": "evidence-average"},
    ),
    "evidence-stack": ("demo/claims", {"encoder": None}),
    "tfidf-ranker": ("demo/debates", {}),
    "ngram-svm": ("demo/debates", {}),
    "attention-lstm": (
        "demo/debates",
        SMALL_ATTENTION | {"dependencies": False, "speech_vectors": False},
    ),
    "attention-lstm weak": (
        "demo/debates",
        SMALL_ATTENTION | {"weak_supervision": True, "contrastive": True},
    ),
    "positive-unlabelled": (
        "demo/debates",
        {"encoder": None, "learning_rate": 0.02, "transfer": "claimbuster"},
    ),
    "positive-unlabelled pu": (
        "demo/debates",
        {"encoder": None, "learning_rate": 0.02, "method": "pu"},
    ),
    "context-stack": ("demo/debates", {"encoders": None}),
    "skip-boosting": ("demo/sessions", {}),
    "gaze-logistic": ("demo/gaze", {}),
}


def same(a, b):
    return np.allclose(a, b, atol=1e-4) if a.dtype.is_float() else a.equals(b)


@pytest.mark.parametrize("case", CASES)
def test_model(case, tiny_encoder, tiny_parser):
    (task, settings), model = CASES[case], case.split()[0]
    stand_ins = {"encoder": tiny_encoder, "encoders": tiny_encoder, "parser": tiny_parser}
    settings = {key: stand_ins.get(key, value) for key, value in settings.items()}
    run = seqbench.run(task, model, settings=settings, save="model")
    assert seqbench.compare(task, run, seqbench.run(task, "majority")).pairs[0].difference > 0.15
    assert run.predictions.equals(seqbench.run(task, model, settings=settings).predictions)
    assert {path.suffix for path in Path("model").iterdir()} == {
        ".json",
        ".safetensors",
        ".parquet",
    }

    inputs, column = seqbench.inputs(task), run.predictions.columns[1]
    loaded = seqbench.predict("model", inputs)[column]
    if "fold" not in inputs:  # across folds, the model that is saved is one more, fitted on all
        assert same(loaded, run.predictions[column])
    assert same(seqbench.predict("model", inputs.reverse())[column].reverse(), loaded)
    if model != "context-stack":  # which reads the neighbours
        alone = pl.concat(
            seqbench.predict("model", inputs[at])[column] for at in range(0, len(inputs), 25)
        )
        assert same(alone, loaded[::25])


@pytest.mark.parametrize("reads", ["claim", "claim-average"])
def test_claim_only_ablations_learn_from_claims_and_read_no_snippets(reads):
    class Planted(EvidenceLstm):
        def fit(self, train, dev):
            super().fit(*(rows.with_columns(claim="label") for rows in (train, dev)))
            told = dev.with_columns(claim="label")
            assert (
                self.predict(told)
                == dev["label"].to_list()
                == self.predict(told.with_columns(pl.col("snippets").reverse()))
            )

    settings = SMALL_LSTM | {"reads": reads, "dropout": 0, "epochs": 12}
    assert (
        seqbench.evaluate("demo/claims", seqbench.run("demo/claims", Planted, settings=settings))[
            "macro_f1"
        ]
        < 0.55
    )


def test_scoring_dev_never_shows_its_labels():
    seen = []

    class Spy(seqbench.Model):
        kinds = ("ranking",)

        def fit(self, train, dev):
            seen.extend([set(train["transcript"]), set(dev["transcript"])])

        def predict(self, inputs):
            seen.append(set(inputs["transcript"]))
            return [0] * len(inputs)

    seqbench.run("demo/debates", Spy, split="dev")
    assert sum(map(len, seen)) == len(set.union(*seen)) == 5


def test_soft_labels_by_elkan_and_noto():
    labelled, chance = np.array([True, False, False, False]), np.array([0.1, 0.2, 0.4, 0.0])
    assert soft_labels(labelled, chance, 0.5, convert=False) == pytest.approx([1, 0.25, 2 / 3, 0])
    assert soft_labels(labelled, chance, 0.5, convert=True) == pytest.approx([1, 0.25, 1, 0])


def test_contrastive_pairs_are_the_nearest_of_the_other_label():
    angles, positive = (
        np.array([0, 0.1, 1.0, 1.2, 0.05]),
        np.array([True, False, True, False, False]),
    )
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    assert nearest_of_other_label(vectors, positive, 1).ravel().tolist() == [4, 0, 3, 2, 0]
