"""No default loses an input, resumes another model's training, or publishes labels or keys."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest

import seqbench
from seqbench import InputError
from seqbench.baselines.sharing import model_release

REVIEWS = "text,label\n" + "".join(f"film {n},{('bad', 'good')[n % 2]}\n" for n in range(60))
KEYS = 'name = "lab/a"\nkind = "labels"\nfiles = "a.csv"\ninputs = ["text"]\n'


@dataclass(frozen=True)
class Settings:
    api_key: str = ""
    pad_token: str = "<pad>"


class Remote(seqbench.Model):
    kinds, needs, settings_type = ("ranking",), ("text",), Settings

    def fit(self, train, dev):
        self.learned = {"scale": 2}

    def predict(self, inputs):
        return inputs["text"].str.len_chars() * self.learned["scale"]


@pytest.mark.parametrize(
    "command",
    [
        "run task.toml majority -o a.csv",
        "inputs task.toml -o ./a.csv",
        "data diff task.toml task.toml -o a.csv",
        "predict saved a.csv -o a.csv",
        "diversify custom/lists lists.csv --items items.csv --history a.csv -o a.csv",
    ],
)
def test_an_output_never_replaces_an_input(command, write, cli):
    table, _ = write("a.csv", REVIEWS), write("task.toml", KEYS)
    assert "is an input" in cli(*command.split(), status=2)
    assert table.read_text() == REVIEWS


def test_predictions_in_the_saved_folder_are_refused_before_training(cli):
    words = ("run", "demo/debates", "chance", "-o", "saved/a.csv", "--save", "saved")
    assert "Fitting" not in cli(*words, status=2)


def test_an_entry_does_not_follow_the_order_of_private_gold(write):
    rows = [f"{n},{label}" for label, ids in (("no", "3816"), ("yes", "5274")) for n in ids]
    gold = write("gold.csv", "\n".join(["id,label", *rows]))
    guesses = {"id": list("12345678"), "label": ["no"] * 8}
    seqbench.submit("custom/labels", guesses, name="a", gold=gold)
    (stored,) = Path("leaderboard").rglob("*.gz")
    assert pl.read_csv(stored)["id"].is_sorted()
    with pytest.raises(InputError, match="would publish it"):
        seqbench.submit("custom/labels", gold, name="b", gold=gold)
    assert list(Path("leaderboard").rglob("*.gz")) == [stored]


def test_hidden_labels_may_not_lie_in_the_board(write):
    write("board/a.csv", REVIEWS)
    task = str(write("board/task.toml", KEYS + "hidden_labels = true"))
    with pytest.raises(InputError, match="lies in the board"):
        seqbench.submit(task, seqbench.run(task, "majority"), name="a", board="board")


def test_a_key_reaches_neither_a_board_nor_the_hub():
    settings = {"api_key": "made-up-key", "pad_token": "[PAD]"}
    seqbench.run("demo/debates", Remote, settings=settings, output="a.csv", save="saved")
    seqbench.submit("demo/debates", "a.csv", name="a")
    entry = next(Path("leaderboard").rglob("entry.json")).read_text()
    assert "made-up-key" not in entry
    assert "[PAD]" in entry
    with pytest.raises(InputError, match="api_key"):
        model_release(Path("saved"), None, None, Path("scratch"))


@pytest.mark.parametrize(("module", "resumes"), [(__name__, True), ("a_notebook", False)])
def test_only_a_class_whose_code_is_known_takes_up_checkpoints(module, resumes, empty_home):
    found = []

    class Stopped(Remote):
        __module__ = module

        def fit(self, train, dev):
            found.append(self.context.workspace.exists())
            self.context.workspace.mkdir(parents=True, exist_ok=True)
            raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            seqbench.run("demo/debates", Stopped)
    assert found == [False, resumes]
