"""Each model finds what is planted in a user's own articles, and works after saving."""

import numpy as np
import polars as pl
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

import seqbench
from seqbench.baselines.news import NAMES
from seqbench.baselines.news.similarity import Question
from seqbench.baselines.news.tagging import tag_matrix, tags_in
from seqbench.baselines.news.terms import fit_svms, margins

SETTINGS = {
    "subword-tagger": {"epochs": 30},
    "encoder-tagger": {"epochs": 40, "hidden": 64, "dropout": 0, "learning_rate": 0.02},
    "stack-tagger": {"epochs": 2, "hidden": 8},
    "autoencoder-similarity": {"epochs": 3},
    "mean-word-vectors": {"width": 32},
    "paragraph-vectors": {"epochs": 6, "width": 32},
    "triplet-cnn": {"epochs": 2, "width": 32},
}
TAGGERS = [name for name in NAMES if name.endswith("tagger")]


@pytest.fixture
def settings(name, request):
    encodes = name.startswith(("encoder", "stack", "blend"))
    return SETTINGS.get(name, {}) | (
        {"encoder": request.getfixturevalue("encoder")} if encodes else {}
    )


def own_task(write, rows, keys):
    rows.write_parquet("rows.parquet")
    return write("task.toml", f'name = "lab/news"\nfiles = "rows.parquet"\n{keys}')


@pytest.fixture
def stories(write, articles):
    reports = articles.join(articles.select("story", item="id"), "story")
    rows = reports.filter(pl.col("id") != pl.col("item")).with_columns(key="id")
    return own_task(write, rows, 'kind = "lists"\ninputs = ["key", "text"]\nsplit_by = "story"')


@pytest.mark.parametrize("name", TAGGERS)
def test_taggers(name, settings, write, articles):
    task = own_task(
        write, articles.rename({"tags": "item"}), 'base = "news/reuters-tags"\nslices = []'
    )
    run = seqbench.run(task, name, settings=settings | {"listed": 3}, save="saved")
    # Guessing among the seven tags gives about 0.4.
    assert seqbench.evaluate(task, run).to_dict()["metrics"]["ndcg@10"]["value"] > 0.8
    new = seqbench.predict("saved", {"text": [articles["text"][4], "?"]})
    assert new.group_by("id").len()["len"].to_list() == [3, 3]
    assert new["item"][0] in articles["tags"][4]


@pytest.mark.parametrize("name", [name for name in NAMES if name not in TAGGERS])
def test_similar_articles(name, settings, stories, articles):
    articles.write_parquet("archive.parquet")
    seqbench.run(stories, name, settings=settings | {"articles": "archive.parquet"}, save="saved")
    rows = articles.select("id", "text", key="id").head(36)
    found = seqbench.predict("saved", rows)
    assert not (found["id"] == found["item"]).any()
    nearest = found.unique("id", keep="first")
    assert (nearest["id"].str.head(-1) == nearest["item"].str.head(-1)).mean() > 0.7  # chance: 0.06
    both = found.join(seqbench.predict("saved", rows.reverse()), ["id", "item"])
    assert len(both) == len(found)
    assert both["score"].to_numpy() == pytest.approx(both["score_right"], abs=1e-4)


def test_pairs_are_scored_by_their_cosine(write, articles):
    rows = pl.concat(
        articles.select(
            triplet="id", anchor="text", text=pl.col("text").shift(step), label=1 // step
        ).gather_every(3, 1)[2:]
        for step in (1, 4)
    )
    task = own_task(write, rows, 'base = "news/reuters-similarity"\nslices = []')
    run = seqbench.run(task, "tfidf-similarity", save="saved")
    assert seqbench.evaluate(task, run).to_dict()["metrics"]["p@1"]["value"] == 1
    pairs = {"anchor": ["wheat crop", "wheat crop", "?"], "text": ["crop wheat", "crude", "crude"]}
    scores = seqbench.predict("saved", pairs | {"triplet": ["a", "a", "b"]})["score"]
    assert scores.to_list() == [1, 0, 0]


def test_lists_against_brute_force():
    views = np.random.default_rng(0).normal(size=(2, 9, 4))
    units = views / np.linalg.norm(views, axis=2, keepdims=True)
    cosines = units[0] @ units[0].T + 0.5 * units[1] @ units[1].T - np.diag([np.inf] * 9)
    names, every = pl.Series(list("abcdefghi")), np.arange(9)
    lists = Question(names, every, every, names, every, 3).answers(*views, weights=(1, 0.5))
    expected = names.to_numpy()[np.argsort(-cosines)[:, :3]]
    assert lists.list.eval(pl.element().struct["item"]).to_list() == expected.tolist()


def test_svms_against_scikit_learn(articles):
    vectors, tags = TfidfVectorizer().fit_transform(articles["text"]), tags_in(articles["tags"])
    found = margins(fit_svms(vectors, tag_matrix(articles["tags"], tags), 1), vectors)
    for at, tag in enumerate(tags):
        svm = LinearSVC().fit(vectors, articles["tags"].list.contains(tag))
        assert found[:, at] == pytest.approx(svm.decision_function(vectors), abs=0.02)


def test_the_triplet_loss_takes_the_hardest_negative():
    import torch

    from seqbench.baselines.news.triplet_network import triplet_loss

    cosines = torch.tensor([[0.9, 0.8, 0.1], [0.0, 0.5, 0.1], [0.6, 0.2, 0.3]])
    assert triplet_loss(cosines, 0.2).item() == pytest.approx((0.1 + 0 + 0.5) / 3)


def test_refusals(stories, write):
    seqbench.run(stories, "tfidf-similarity", save="saved")
    with pytest.raises(seqbench.InputError, match="two articles or more"):
        seqbench.predict("saved", {"key": ["a"], "text": ["wheat"]})
    write("few.csv", "id,text\n1,wheat\n2,crude\n")
    with pytest.raises(seqbench.InputError, match="no words in common"):
        seqbench.run(stories, "mean-word-vectors", settings={"articles": "few.csv"})
