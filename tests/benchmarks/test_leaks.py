"""What a model may see gives no label away."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import seqbench
from seqbench.baselines.reference.chance import Chance
from seqbench.benchmarks.catalogue import TASKS, find_task

pytestmark = pytest.mark.usefixtures("mirror")
REAL = [name for name in TASKS.own if TASKS[name].pin]
HIDDEN = {
    "claims": {"label", "reason", "title", "url", "counts"},
    "debates": {"label", "outlets", "verdict", "claimbuster_score"},
    "sessions": {"skips", "outcomes", "item"},
    "gaze": {"label", "version", "believability", "participant", "question", "fixations"}
    | {"source", "text_id", "text", "polarity", "aspect", "reader"},
    "reading": {"label", "stars", "answer"},
    "recs": {"item"},
    "papers": {"item"},
    "news": {"item", "label", "event"},
    "stance": {"label", "veracity"},
    "rumours": {"label", "veracity", "thread", "time"},
    "reviews": {"label", "stars", "title"},
    "explanations": {"reference", "verdict"},
}


@pytest.mark.parametrize("name", REAL)
def test_exports_hide_what_they_must(name, cli):
    cli("inputs", name, "-o", "inputs.parquet")
    assert not HIDDEN[name.split("/")[0]] & set(pl.read_parquet_schema("inputs.parquet"))
    assert "not inputs" in cli("inputs", name, "-o", "x.csv", "--labelled", status=2)


@pytest.mark.parametrize("name", REAL)
def test_no_unit_is_on_both_sides(name):
    task = find_task(name)
    unit = task.unit_column or (task.group if task.kind.name == "ranking" else "id")
    if task.cross_validated:
        rows = task.scan("test").select(unit, part="fold").collect()
    else:
        rows = pl.concat(
            task.scan(s).select(unit, part=pl.lit(s)) for s in ("train", "dev", "test")
        ).collect()
    assert rows.group_by(unit).agg(pl.col("part").n_unique())["part"].max() == 1


@pytest.mark.parametrize("name", REAL)
def test_a_model_gets_shuffled_rows_with_opaque_ids_and_no_test_labels(name):
    task, seen = find_task(name), []

    class Spy(Chance):
        def fit(self, train, dev):
            seen.extend([("fit", train), ("fit", dev)])
            super().fit(train, dev)

        def predict(self, inputs):
            seen.append(("predict", inputs))
            return super().predict(inputs)

    result, exported = seqbench.run(name, Spy), seqbench.inputs(name)
    assert result.predictions["id"].unique(maintain_order=True).equals(exported["id"])
    for step, rows in seen:
        assert set(rows.columns) == {*exported.columns, *task.answers * (step == "fit")}
        assert not rows["id"].is_in(exported["id"].implode()).any()
    given = pl.concat(rows for step, rows in seen if step == "predict")
    assert not given.drop("id").equals(exported.drop("id"))
    if task.rows_alone:
        assert {len(rows) for step, rows in seen if step == "predict"} == {1}
    if task.turn:  # a row's inputs hold the answers to its user's earlier turns
        turns = [rows[task.turn].unique().to_list() for step, rows in seen if step == "predict"]
        assert turns == [[turn] for turn in range(len(turns))]
    trained = set()
    for (before, _), (step, rows) in pairwise([("", None), *seen] if task.cross_validated else []):
        if step == "fit":
            rows = rows.filter(pl.col("shot").is_null()) if task.folds == "period" else rows
            trained = (trained if before == "fit" else set()) | set(rows["fold"])
        else:
            assert trained
            assert not trained & set(rows["fold"])
            assert task.folds != "period" or max(trained) < rows["fold"].min()


def test_a_second_half_shows_only_its_tracks():
    sessions = seqbench.inputs("sessions/mssd-100k")
    assert sessions["upcoming"].explode().struct.fields == ["session_position", "track_id_clean"]
    assert (sessions["history"].list.len() == sessions["session_length"] // 2).all()


def test_gaze_rows_do_not_name_their_readers():
    rows = find_task("gaze/fakenewsperception").scan("test").collect()
    trials = rows.select("participant", "trials").explode("participant", "trials").unnest("trials")
    by_reader = trials.group_by("participant")
    assert np.abs(by_reader.mean().drop("participant").to_numpy()).max() < 1e-5
    assert np.abs(by_reader.agg(pl.all().std()).drop("participant").to_numpy() - 1).max() < 1e-5
    assert not any(readers == sorted(readers) for readers in rows["participant"].to_list())
    for clue in (rows["trials"].list.len(), range(len(rows))):
        assert abs(roc_auc_score(rows["label"], clue) - 0.5) < 0.1


def test_unleaked_multifc():
    train, test = (seqbench.inputs("claims/multifc-unleaked", split) for split in ("train", "test"))
    snippets = test["snippets"].explode().struct.unnest()
    assert len(snippets) > 15_000
    for column in ("url", "title", "text"):
        assert (
            not snippets[column]
            .str.contains("(?i)politifact|snopes|pants on fire|fact.?check")
            .any()
        )
    assert not train["tags"].explode().str.contains("(?i)fake news|hoax").any()
    assert not set(test["claim"].str.to_lowercase()) & set(train["claim"].str.to_lowercase())
