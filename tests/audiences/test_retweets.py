"""Camps, distances and stances, against planted camps, igraph and definitions."""

import igraph
import numpy as np
import polars as pl
import pytest
import statsmodels.api

import seqbench
from seqbench.analyses.retweets.camps import adjacency
from seqbench.analyses.retweets.distance import controversy, extra_steps
from seqbench.analyses.retweets.reading import read_retweets
from seqbench.analyses.retweets.stances import edges_of, stance_gap
from seqbench.analyses.retweets.study import AGREEMENT, CAMPS, DISTANCE, GAP, STANCE

KARATE = igraph.Graph.Famous("Zachary")
CLUBS = np.array(KARATE.community_fastgreedy().as_clustering(2).membership)
TASK = """format = 1
name = "lab/stance"
summary = "Made-up stances."
kind = "labels"
files = "lessons.csv"
inputs = ["target", "text"]
"""


def planted(sizes=(180, 120), crossing=0.05):
    dice, groups = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    retweeter = dice.integers(len(groups), size=6 * len(groups))
    author = [
        dice.choice(np.flatnonzero((groups == groups[at]) | (dice.random() < crossing)))
        for at in retweeter
    ]
    rows = pl.DataFrame({"retweeter": retweeter, "author": author})
    stance = pl.Series(np.array(["FAVOR", "AGAINST", "NONE"])[groups[author]])
    return rows.with_columns(stance=stance), {"account": range(len(groups)), "group": groups}


@pytest.mark.parametrize("sizes", [(180, 120), (270, 60), (150, 100, 60)])
def test_planted_camps_are_found(sizes):
    rows, groups = planted(sizes)
    found = seqbench.analyse("retweets", rows, groups=groups, camps=len(sizes), shuffles=2)
    assert found[AGREEMENT]["agree"].item() > 0.98
    assert found[CAMPS]["accounts"].to_list() == pytest.approx(sizes, abs=5)
    assert "are clearly further" in found.notes[1]
    assert found[STANCE]["FAVOR"][0] > 0.9 < found[STANCE]["AGAINST"][1]
    assert found[GAP]["low"].item() > 1.7


def test_a_network_with_no_camps_is_not_called_divided():
    found = seqbench.analyse("retweets", planted(crossing=1)[0])
    assert found[DISTANCE]["value"][0] > 0.15
    assert "not clearly" in found.notes[1]


def test_the_order_of_rows_changes_nothing():
    rows, _ = planted(crossing=0.6)
    first, second = (seqbench.analyse("retweets", own, shuffles=1) for own in (rows, rows[::-1]))
    assert str(first) == str(second)


def test_controversy_is_that_of_walking():
    degrees, steps = np.array(KARATE.degree()), adjacency(KARATE).toarray()
    hubs = [np.argmax(degrees * (camp == CLUBS)) for camp in (0, 1)]
    steps[hubs] = np.eye(34)[hubs]
    ends = np.linalg.matrix_power(steps / steps.sum(1, keepdims=True), 4096)[:, hubs]
    joint = np.array([ends[camp == CLUBS].mean(0) for camp in (0, 1)])
    start = joint / joint.sum(0)
    expected = start[0, 0] * start[1, 1] - start[0, 1] * start[1, 0]
    assert controversy(adjacency(KARATE), CLUBS) == pytest.approx(expected)


def test_steps_are_those_of_igraph():
    steps = np.array(KARATE.distances(), float)
    np.fill_diagonal(steps, np.nan)
    inside = [np.nanmean(steps[camp == CLUBS][:, camp == CLUBS]) for camp in (0, 1)]
    expected = steps[CLUBS == 0][:, CLUBS == 1].mean() - np.mean(inside)
    found = extra_steps(adjacency(KARATE), CLUBS, np.random.default_rng(0))
    assert found == pytest.approx(expected)


def test_the_stance_gap_is_a_regression_clustered_by_author():
    dice = np.random.default_rng(0)
    author, camp = dice.integers(200, size=2000), dice.integers(1, 3, 2000)
    lean = np.where(dice.random(2000) < 0.7, author % 3 - 1, 3 - 2 * camp)
    stance = np.array(["NONE", "FAVOR", "AGAINST"])[lean]
    edges = pl.DataFrame({"author": author, "retweeter_camp": camp, "stance": stance})
    theirs = statsmodels.api.OLS(lean, np.c_[np.ones(2000), camp == 1])
    theirs = theirs.fit(cov_type="cluster", cov_kwds={"groups": author}, use_t=True)
    assert stance_gap(edges) == pytest.approx((theirs.params[1], *theirs.conf_int()[1]), abs=1e-3)
    assert stance_gap(edges.with_columns(pl.col("author") % 4))[1:] == (None, None)


def test_edges_from_tweets(write):
    tweets = """Screen Name;Text;Stance
        @Ann;RT @Bo: yes;favour
        ann;RT @bo: again;pro
        ann;RT @bo: no;Against
        ann;RT @cy: yes;for
        ann;RT @cy: no;anti
        bo;RT @cy: hm;neutral
        cy;RT @bo: what;
        cy;my own words;for"""
    assert edges_of(read_retweets(write("t.csv", tweets)).drop_nulls("author")).rows() == [
        ("ann", "bo", 3, "FAVOR"),
        ("ann", "cy", 2, "MIXED"),
        ("bo", "cy", 1, "NONE"),
        ("cy", "bo", 1, None),
    ]


@pytest.mark.parametrize("top", ["", "Source Target\n", "from to\n", "user_id retweeted_user_id\n"])
def test_edge_lists(write, top):
    rows = read_retweets(write("edges.txt", f"{top}1 2\n3 1\n"))
    assert rows["retweeter", "author"].rows() == [("1", "2"), ("3", "1")]


def test_a_saved_model_labels_the_edges(cli, write, tmp_path):
    words = {"FAVOR": "hooray for it", "AGAINST": "down with it", "NONE": "nice weather"}
    rows, _ = planted((60, 40))
    rows = rows.with_columns(text=pl.col("stance").replace(words))
    lessons = [
        f"{at},it,{text} {at},{label}" for at, (label, text) in enumerate([*words.items()] * 40)
    ]
    write("lessons.csv", "\n".join(["id,target,text,label", *lessons]))
    task = write("task.toml", TASK)
    seqbench.run(task, "ngram-logistic", save="saved")
    rows.drop("stance").write_csv("tweets.csv")
    words = "analyse", "retweets", "tweets.csv", "--stance-model", "saved", "--shuffles", 0
    assert "--target" in cli(*words, status=2)
    cli(*words, "--target", "it", "--edges", "edges.csv", "-o", "camps.csv", "--plot", "a.svg")
    edges = pl.read_csv("edges.csv").join(rows, ["retweeter", "author"])
    assert len(edges) > 500
    assert (edges["stance"] == edges["stance_right"]).all()
    assert pl.read_csv("camps.csv")["retweets"].sum() == (rows["retweeter"] != rows["author"]).sum()
    assert "AGAINST" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stance": ["0", "1"]}, "unknown stance"),
        ({"stance": ["for", "for"], "target": ["x", "y"]}, "Pick one with --target"),
        ({"author": ["1.23E+17", "c"]}, "rounded number"),
        ({"count": [1, 0.5]}, "count is not"),
        ({}, "At most 3 accounts"),
        ({"author": ["a", "b"]}, "At most 0 accounts"),
    ],
)
def test_bad_retweets(change, message):
    with pytest.raises(seqbench.InputError, match=message):
        seqbench.analyse("retweets", {"retweeter": ["a", "b"], "author": ["b", "c"]} | change)


@pytest.mark.parametrize(
    "graph", [igraph.Graph.Star(12), igraph.Graph.Full(10), igraph.Graph.Ring(10)]
)
def test_networks_that_hardly_split(graph):
    edges = pl.DataFrame(graph.get_edgelist(), ["retweeter", "author"], orient="row")
    found = seqbench.analyse("retweets", edges, camps=8, shuffles=3)
    assert found[CAMPS]["accounts"].sum() == graph.vcount()
    assert "not clearly" in found.notes[1]


def test_the_real_network(mirror):
    found = seqbench.analyse("retweets", shuffles=0)
    assert found[CAMPS]["edges"].sum() == 48_365
    assert found[AGREEMENT]["agree"].item() > 0.93
