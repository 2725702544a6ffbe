import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import polars as pl
import pytest

import seqbench

README = Path(__file__).parents[2] / "README.md"
HEAVY = {"torch", "scrapy", "datasets", "evaluate", "sklearn", "scipy", "pandas", "matplotlib"}


def imported_by(*words):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "seqbench", *words],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return set(re.findall(r"\| +(\w+)", done.stderr))


def test_help_and_scoring_import_nothing_heavy(cli):
    cli("run", "demo/claims", "chance", "-o", "p.csv")
    assert not imported_by("--help") & {*HEAVY, "polars", "numpy"}
    scoring = imported_by("evaluate", "demo/claims", "p.csv")
    assert "polars" in scoring
    assert not scoring & HEAVY


def test_the_demo_and_the_commands_it_suggests(cli, empty_home, monkeypatch):
    monkeypatch.delenv("SEQBENCH_MIRROR", raising=False)
    output = cli("demo", "--out", "my demo")
    assert "made up" in Path("my demo/leaderboard/LEADERBOARD.md").read_text()
    suggested = re.findall(r"^  seqbench (.*)", output, re.MULTILINE)
    assert len(suggested) == 4
    assert all(cli(*shlex.split(command)) for command in suggested)
    board = cli("leaderboard", "--board", "my demo/leaderboard", "--json")
    assert len(board) == 4
    assert all(entries[0]["name"] not in ("chance", "majority") for entries in board.values())


def test_the_readmes_own_file(cli):
    script = re.search(r"printf.*?(?=```)", README.read_text(), re.DOTALL)[0]
    path = f"PATH={Path(sys.executable).parent}:$PATH\n"
    assert "macro_f1" in subprocess.check_output(["sh", "-ec", path + script], text=True)


def test_json_keys(cli):
    assert {"name": "debates/clef2019", "kind": "ranking", "primary": "map"}.items() <= cli(
        "tasks", "debates/clef2019", "--json"
    )[0].items()
    for model in ("chance", "last-label"):
        cli("run", "demo/sessions", model, "-o", f"{model}.jsonl")
    result = cli("evaluate", "demo/sessions", "chance.jsonl", "--json")
    assert (result["task"], result["split"], result["rows"]) == ("demo/sessions", "test", 200)
    assert re.search(r"demo-sessions@1.0.0#\w{16}.*skips@1", result["signature"])
    assert all(m["low"] < m["value"] < m["high"] for m in result["metrics"].values())
    assert result == cli("evaluate", "demo/sessions", "chance.jsonl", "--json")
    (pair,) = cli("compare", "demo/sessions", "chance.jsonl", "last-label.jsonl", "--json")["pairs"]
    assert (
        pair["low"] < pair["difference"] < pair["high"] < 0 < pair["p"] == pair["p_adjusted"] < 0.01
    )
    assert "last-label" in [
        model["name"] for model in cli("models", "sessions/mssd-100k", "--json")
    ]
    assert "mssd-100k" in cli("data", "list")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "csv.gz"])
def test_each_output_form_reads_back(suffix, cli):
    cli("run", "demo/sessions", "last-label", "-o", f"p.{suffix}", "--save", "model")
    cli("inputs", "demo/sessions", "-o", f"inputs.{suffix}")
    cli("predict", "model", f"inputs.{suffix}", "-o", "again.csv")
    expected = seqbench.evaluate("demo/sessions", seqbench.run("demo/sessions", "last-label"))
    assert seqbench.evaluate("demo/sessions", f"p.{suffix}") == expected
    assert seqbench.evaluate("demo/sessions", "again.csv") == expected


def test_folds_for_a_model_of_ones_own(cli):
    cli("inputs", "demo/gaze", "-o", "train.parquet", "--split", "train", "--fold", "2")
    train, test = pl.read_parquet("train.parquet"), seqbench.inputs("demo/gaze", fold=2)
    assert (set(train["fold"]), set(test["fold"])) == ({0, 1, 3, 4}, {2})
    assert set(train.columns) - set(test.columns) == {"label"}


@pytest.mark.parametrize(
    ("task", "by", "words"),
    [
        ("demo/claims", "site", "gold"),
        ("demo/debates", "transcript", "recall"),
        ("demo/sessions", "position", "accuracy"),
        ("demo/gaze", "fold", "true-positive rate"),
    ],
)
def test_slices_tables_and_plots(task, by, words, cli):
    cli("run", task, "chance", "-o", "p.csv")
    rows = list(
        csv.DictReader(
            cli(
                "evaluate", task, "p.csv", "--by", by, "--format", "csv", "--plot", "p.svg"
            ).splitlines()
        )
    )
    assert len({row[by] for row in rows}) >= 3
    assert ElementTree.parse("p.svg").getroot().tag.endswith("svg")
    assert words in Path("p.svg").read_text()
    assert cli(
        "compare", task, "p.csv", "p.csv", "--format", "latex", "--plot", "c.png"
    ).startswith(r"\begin{tabular}")
    assert Path("c.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("evaluate claims/multifx p.csv", "Did you mean claims/multifc"),
        ("evaluate custom/labels p.csv", "--gold"),
        ("evaluate demo/claims absent.csv", "does not exist"),
        ("evaluate demo/claims p.csv --split train", "no split 'train'"),
        ("evaluate demo/claims p.csv --by reason", "no column 'reason'"),
        ("evaluate demo/claims p.csv --plot p.gif", ".png"),
        ("compare demo/claims p.csv", "two or more"),
        ("run demo/claims last-label -o x.csv", "does not fit"),
        ("run demo/claims chance -o x.doc", ".parquet"),
        ("run demo/claims chance -o p.csv/x.csv", "p.csv"),
        ("run demo/claims chance -o x.csv --save .", "other things"),
        ("run demo/claims evidence-lstm -o x.csv --set epochs=0", "whole number from 1 up"),
        ("run demo/claims evidence-lstm -o x.csv --set reads=all", "one of 'claim'"),
        ("run demo/claims chance -o x.csv --set k=1", "no setting 'k'"),
        ("predict . p.csv -o x.csv", "no whole saved model"),
        ("data build multifc --from .", "no file such as train.tsv"),
        ("leaderboard", "no entries"),
    ],
)
def test_bad_usage(command, said, cli):
    cli("run", "demo/claims", "chance", "-o", "p.csv")
    assert said in cli(*command.split(), status=2)


def test_a_missing_extra_says_what_to_install():
    hidden = "import sys; sys.modules['torch'] = None; from seqbench.cli.main import main; main()"
    words = [sys.executable, "-c", hidden]
    assert "evidence-lstm" in subprocess.check_output([*words, "models"], text=True)
    done = subprocess.run(
        [*words, "run", "demo/claims", "evidence-lstm", "-o", "p.csv"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert 'pip install ".[torch]"' in done.stderr
