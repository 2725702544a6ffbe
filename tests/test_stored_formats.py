"""What users stored opens in every later release. The files in `stored/` are never rewritten."""

import re
import shutil
from pathlib import Path

import pytest

import seqbench
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.fingerprint import fingerprint
from seqbench.loaders.gaze.lab.folder import read_account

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


def test_saved_model_with_hashes():
    predictions = seqbench.predict(STORED / "model-with-hashes", seqbench.inputs("demo/claims"))
    assert predictions["label"].equals(seqbench.run("demo/claims", "majority").predictions["label"])


@pytest.mark.parametrize(
    ("frozen", "described_in", "command"),
    [
        ("stored/format-1/dataset", "manifest.json", "data diff copy copy"),
        ("stored/format-1/board", "entry.json", "leaderboard --board copy"),
        ("stored/format-1/tfidf-ranker", "model.json", "predict copy rows.csv -o out.csv"),
        ("own/stored/format-1", "task.toml", "inputs copy/task.toml -o out.csv"),
        ("crawlers/stored-format-1", "crawl.json", "crawl --offline -o copy"),
        (
            "crawlers/stored-format-1",
            "crawl.json",
            "data build us-campaign-speeches-2016 --from copy",
        ),
    ],
)
def test_each_opens_and_a_newer_one_is_refused_untouched(frozen, described_in, command, cli, write):
    write("rows.csv", "text\nTaxes rose by 4 percent.\n")
    (file,) = (Path(__file__).parent / frozen).copy(Path("copy")).rglob(described_in)
    today = file.read_bytes()
    file.write_bytes(re.sub(rb'(format"?\W+)1', rb"\g<1>2", today, count=1))
    before = {path: path.read_bytes() for path in Path("copy").rglob("[!.]*.*")}
    refusal = cli(*command.split(), status=2)
    assert re.search(rf"{described_in} .*format 2.*Upgrade seqbench", refusal)
    assert {path: path.read_bytes() for path in Path("copy").rglob("[!.]*.*")} == before
    file.write_bytes(today)
    cli(*command.split())


def test_a_gaze_import_opens_and_a_newer_one_is_refused(write):
    assert read_account(Path(__file__).parent / "gaze/stored/format-1")["fixations"] == 554
    with pytest.raises(seqbench.InputError, match=r"format 2.*Upgrade seqbench"):
        read_account(write("lab/import.json", '{"format": 2}').parent)
