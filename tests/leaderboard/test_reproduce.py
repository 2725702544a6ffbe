import json
from pathlib import Path

import pytest

import seqbench
from seqbench.baselines.catalogue import MODELS


def edit(name, **changes):
    (file,) = Path("leaderboard/results").glob(f"*/*/{name}/entry.json")
    entry = json.loads(file.read_text())
    entry["runs"][0] |= changes
    file.write_text(json.dumps(entry))


@pytest.fixture
def entry():
    runs = [seqbench.run("demo/claims", "chance", seed=seed) for seed in (3, 4)]
    seqbench.submit("demo/claims", *runs, name="mine")


def test_each_seed_is_repeated(entry, cli):
    (rows,) = cli("reproduce", "demo/claims", "mine", "--all-seeds", "--json")["tables"].values()
    assert [(row["seed"], row["outcome"]) for row in rows] == [(3, "same"), (4, "same")]
    assert rows[0]["recorded"] == rows[0]["now"] != rows[1]["now"]


def test_only_an_unsteady_model_may_move_within_noise(entry, cli, monkeypatch):
    edit("mine", command="seqbench run demo/claims chance -o predictions.csv --seed 4")
    assert "differs" in cli("reproduce", "demo/claims", "mine", status=1)
    monkeypatch.setattr(MODELS["chance"], "amplifies_rounding", True)
    assert "within noise" in cli("reproduce", "demo/claims", "mine")


def test_another_score_fails(entry, cli):
    edit("mine", command="seqbench run demo/claims tfidf-svm -o predictions.csv")
    assert "differs" in cli("reproduce", "demo/claims", "mine", status=1)


@pytest.mark.parametrize(
    "command",
    [
        None,
        "touch ran",
        "seqbench run demo/claims chance && touch ran",
        "seqbench run demo/claims chance --save ran",
        "seqbench run demo/claims model.py:Mine",
        "seqbench run demo/claims 'chance",
    ],
)
def test_nothing_but_an_installed_model_is_run(command, entry, cli, write):
    write("model.py", "open('ran', 'w')")
    edit("mine", command=command)
    assert "'mine'" in cli("reproduce", "demo/claims", "mine", status=2)
    assert not Path("ran").exists()


def test_re_ranked_lists_keep_their_record(mirror):
    task = "recs/movielens-100k"
    seqbench.run(task, "popularity", output="plain.csv")
    seqbench.diversify(task, "plain.csv", method="mmr", strength=0.9, output="diverse.csv")
    standing = seqbench.submit(task, "diverse.csv", name="mine")
    assert standing.metrics["ndcg@10"].value != seqbench.evaluate(task, "plain.csv")["ndcg@10"]
    (rows,) = seqbench.reproduce(task, "mine").tables.values()
    assert rows["outcome"].to_list() == ["same"]
