"""What users stored opens in every later release. The files in `stored/` are never rewritten."""

import shutil
from pathlib import Path

import pytest

import seqbench
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.fingerprint import fingerprint

STORED = Path(__file__).parent / "stored" / "format-1"
MAP = 0.570


def test_dataset():
    dataset = Dataset.open(STORED / "dataset")
    found = {
        split: fingerprint(dataset.scan(split).collect()) for split in ("train", "dev", "test")
    }
    assert found == dataset.fingerprints


def test_entry():
    (standing,) = seqbench.build_leaderboard(shutil.copytree(STORED / "board", "board"))[
        "demo/debates"
    ]
    assert standing.metrics["map"].value == pytest.approx(MAP, abs=5e-4)


def test_saved_model():
    predictions = seqbench.predict(STORED / "tfidf-ranker", seqbench.inputs("demo/debates"))
    assert seqbench.evaluate("demo/debates", predictions)["map"] == pytest.approx(MAP, abs=5e-4)
