import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import seqbench
from seqbench.benchmarks.catalogue import find_task
from seqbench.core.seals import file_hash
from tests.hub.server import READ_TOKEN, RefusalError

REPO = "lab/reviews"
WITHOUT_SEQBENCH = """
import json, sys
sys.modules["seqbench"] = None
import datasets
print(json.dumps([
    {split: list(rows) for split, rows in datasets.load_dataset(repo, revision=tag, streaming=s).items()}
    for repo, tag in zip(sys.argv[1::2], sys.argv[2::2]) for s in (False, True)
]))
"""  # noqa: E501


def published(repo, split, revision="main"):
    (content,) = (c for path, c in repo.read(revision).items() if path.startswith(f"data/{split}"))
    return pl.read_parquet(io.BytesIO(content))


def test_one_private_commit_is_tagged_and_a_second_push_changes_nothing(hub, cli, reviews):
    assert cli("data", "push", reviews(), "--repo", REPO) == f"{REPO}@1.0.0\n"
    repo = hub[REPO]
    assert repo.private
    assert len(repo.commits) == 2  # the Hub's own first, and ours
    assert repo.refs["1.0.0"] == repo.refs["main"]
    others = {path for path in repo.read() if not path.startswith("data/")}
    assert others == {".gitattributes", "README.md", "manifest.json", "task.toml"}
    hub.log.clear()
    assert not seqbench.push_dataset("task.toml", REPO).changed
    assert {method for method, _, _ in hub.log} == {"GET"}


def test_the_same_rows_in_other_bytes_are_the_same_version(hub):
    seqbench.push_dataset("demo/debates", REPO)
    folder = seqbench.pull_dataset(REPO, out="copy")
    manifest = json.loads((folder / "manifest.json").read_text())
    for name in (files := manifest["splits"]["dev"]["files"]):
        pl.read_parquet(folder / name).write_parquet(folder / name, compression="gzip")
        assert files[name] != file_hash(folder / name)
        files[name] = file_hash(folder / name)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert not seqbench.push_dataset(folder, REPO).changed


def test_other_rows_need_a_new_version_which_replaces_the_old_files(hub, cli, reviews):
    cli("data", "push", reviews(), "--repo", REPO)
    changes = {2: ("new", "good")}
    assert "other rows in 'test'" in cli(
        "data", "push", reviews("", changes), "--repo", REPO, status=2
    )
    del hub[REPO].refs["1.0.0"]
    assert "other rows" in cli("data", "push", "task.toml", "--repo", REPO, status=2)
    assert len(hub[REPO].commits) == 2
    cli("data", "push", reviews("version = 2", changes), "--repo", REPO)
    assert "new" in published(hub[REPO], "test", "2.0.0")["text"]


def test_plain_datasets_loads_each_tag_without_seqbench(hub, reviews):
    seqbench.push_dataset(reviews("may_redistribute = true"), REPO, public=True)
    seqbench.push_dataset(reviews("version = 2", {2: None}), "lab/private")
    seqbench.push_dataset(
        reviews("version = 2\nmay_redistribute = true", {2: None}), REPO, public=True
    )
    seqbench.push_dataset("demo/claims", "lab/claims")
    hub["lab/private"].refs["2.0.0+crawl.1"] = hub["lab/private"].refs["main"]
    asked = [REPO, "1.0.0", "lab/private", "2.0.0+crawl.1", "lab/claims", "1.0.0"]
    done = subprocess.run([sys.executable, "-c", WITHOUT_SEQBENCH, *asked], capture_output=True)
    assert not done.returncode, done.stderr.decode()
    loaded = json.loads(done.stdout)
    assert loaded[::2] == loaded[1::2]
    first, second, claims = loaded[::2]
    assert (len(first["test"]), len(second["test"])) == (20, 19)
    assert {"id": "2", "text": "a dull film 2", "label": "bad"} in first["test"]
    assert {row["label"] for row in claims["test"]} == {None}
    assert (
        claims["train"][0]["snippets"]
        == seqbench.inputs("demo/claims", "train")["snippets"].to_list()[0]
    )


def test_what_may_not_be_redistributed_is_not_made_public(hub, cli, reviews):
    push = ("data", "push", reviews(), "--repo", REPO)
    assert "--have-permission" in cli(*push, "--public", status=2)
    assert not hub.log
    repo = hub.add(REPO, private=False)
    assert "is public" in cli(*push, status=2)
    assert len(repo.commits) == 1
    cli(*push, "--public", "--have-permission")
    assert "1.0.0" in repo.refs
    hub.add(REPO, private=True)
    assert "whole history" in cli(*push, "--public", "--have-permission", status=2)


@pytest.mark.parametrize("by", ["task", "folder", "folder with a task file"])
def test_hidden_test_labels_and_what_gives_them_away_stay_out(hub, cli, by):
    task = find_task("demo/claims")
    shutil.copytree(task.built().folder, "folder")
    Path("folder/answers.csv").write_text("a file that the manifest does not list")
    if by == "folder with a task file":
        Path("folder/task.toml").write_text('name = "a/b"\nkind = "labels"\ninputs = ["claim"]')
    cli("data", "push", "demo/claims" if by == "task" else "folder", "--repo", REPO)
    whole, test = task.scan("test").collect(), published(hub[REPO], "test")
    shown = ["id", *task.inputs]
    assert test.schema == whole.schema
    assert test[shown].equals(whole[shown])
    assert all(column.null_count() == len(test) for column in test.drop(shown))
    assert published(hub[REPO], "dev").equals(task.scan("dev").collect())
    assert len(hub.uploads) == 3
    assert "answers.csv" not in hub[REPO].read()


def test_a_maintainer_keeps_the_labels_in_another_private_repository(hub, cli, reviews):
    task = reviews("hidden_labels = true\nmay_redistribute = true")
    cli("data", "push", task, "--repo", REPO, "--public")
    assert "never public" in cli(
        "data", "push", task, "--repo", "a/b", "--with-labels", "--public", status=2
    )
    cli("data", "push", task, "--repo", "lab/gold", "--with-labels")
    assert "WITH the labels" in cli("data", "push", task, "--repo", "lab/gold", status=2)
    later = reviews("hidden_labels = true\nversion = 2")
    assert "history" in cli("data", "push", later, "--repo", "lab/gold", status=2)

    entrant, maintainer = (seqbench.pull_dataset(repo) for repo in (REPO, "lab/gold"))
    cli("run", entrant, seqbench.new("mine", task=entrant), "-o", "p.csv", "--save", "saved")
    assert "without its test labels" in cli("evaluate", entrant, "p.csv", status=2)
    assert seqbench.evaluate(maintainer, "p.csv")["accuracy"] == 1
    assert (
        seqbench.evaluate(entrant, seqbench.run(entrant, "majority", split="dev"), split="dev").rows
        == 20
    )


def test_labels_can_be_hidden_on_request_but_not_across_folds(hub, cli):
    cli("data", "push", "demo/debates", "--repo", REPO, "--hide-labels")
    assert published(hub[REPO], "test")["label"].is_null().all()
    assert "no label can be hidden" in cli(
        "data", "push", "demo/gaze", "--repo", "a/b", "--hide-labels", status=2
    )


@pytest.mark.parametrize("token", ["hf_wrong", READ_TOKEN, ""])
def test_a_bad_token_is_told_how_to_log_in(hub, cli, reviews, monkeypatch, token):
    monkeypatch.setenv("HF_TOKEN", token)
    complaint = cli("data", "push", reviews(), "--repo", REPO, status=2)
    assert "hf auth login" in complaint
    assert "hf_" not in complaint
    assert not hub.repos


def test_a_stale_parent_overwrites_nothing(hub, cli, reviews):
    hub.before["commit"] = lambda: hub[REPO].commit({"README.md": b"Someone else's"})
    assert "changed during the push" in cli("data", "push", reviews(), "--repo", REPO, status=2)
    assert hub[REPO].read()["README.md"] == b"Someone else's"
    assert "1.0.0" not in hub[REPO].refs


@pytest.mark.parametrize("endpoint", ["store", "commit", "tag"])
def test_a_push_that_failed_is_finished_by_the_next(hub, cli, reviews, endpoint):
    def refuse():
        raise RefusalError(402, "Out of quota")

    hub.before[endpoint] = refuse
    assert "Out of quota" in cli("data", "push", reviews(), "--repo", REPO, status=2)
    assert "1.0.0" not in hub[REPO].refs
    cli("data", "push", "task.toml", "--repo", REPO)
    assert (len(hub[REPO].commits), hub[REPO].refs["1.0.0"]) == (2, hub[REPO].refs["main"])


@pytest.mark.parametrize("same_rows", [True, False])
def test_a_tag_made_meanwhile_is_accepted_only_on_the_same_rows(hub, cli, reviews, same_rows):
    def rival():
        manifest = json.loads(hub[REPO].read()["manifest.json"])
        manifest["splits"]["dev"]["fingerprint"] += "" if same_rows else "0"
        hub[REPO].refs["1.0.0"] = hub[REPO].commit({"manifest.json": json.dumps(manifest).encode()})

    hub.before["tag"] = rival
    said = cli("data", "push", reviews(), "--repo", REPO, status=0 if same_rows else 2)
    assert ("other rows" in said) != same_rows


def test_other_repositories_and_bad_names_are_left_alone(hub, cli, reviews):
    hub.add("lab/notes", private=True).commit({"notes.txt": b"Keep me"})
    seqbench.push_dataset(reviews("version = 2"), REPO)
    for name, repo, cause in [
        ("demo/debates", "lab/notes", "holds other things"),
        ("demo/debates", REPO, "holds the dataset 'lab-reviews'"),
        ("demo/debates", "../lab", "not an id"),
        ("demo/debates", "lab/a@v1", "without a revision"),
        ("multifk", "lab/a", "Did you mean multifc"),
    ]:
        assert cause in cli("data", "push", name, "--repo", repo, status=2)
    assert "SEQBENCH_HUB" in cli("data", "push", "demo/debates", status=2)
    assert [len(repo.commits) for repo in hub.repos.values()] == [2, 2]
