"""Each model and measure against its definition, worked out the slow way."""

from itertools import combinations

import numpy as np
import polars as pl
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

import seqbench
from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.model import Context
from seqbench.baselines.recs.explicit_mf import fitted_rows
from seqbench.baselines.recs.interactions import Histories
from seqbench.benchmarks.catalogue import find_task
from seqbench.loaders.recs.histories import as_history


def random_likes(users, items, seed=0):
    return (np.random.default_rng(seed).random((users, items)) < 0.3).astype(float)


def histories(likes, wanted):
    names = pl.Series([f"i{n}" for n in range(likes.shape[1])])
    lists = pl.Series([names.filter(row > 0) for row in likes])
    return Histories.of(pl.select(as_history(pl.lit(lists))).to_series(), names, wanted)


def scores(name, likes, queries, wanted, **settings):
    kind = MODELS[name]
    model = kind(kind.settings_type(**settings), Context(find_task("custom/lists")))
    learned = model.learn(histories(likes, wanted), chosen := vars(model.settings))
    scorer = model.having(learned | {"wanted": wanted}, chosen).scorer()
    return scorer(histories(queries, wanted))[:, :wanted]


def jaccard(a, b):
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize("users", [12, 60])
def test_ease_is_a_ridge_regression_for_each_item(users):
    likes, queries = random_likes(users, 20), random_likes(5, 20, seed=1)
    found = scores("ease", likes, queries, 15, ridge=3)
    for item in range(15):
        fitted = Ridge(3, fit_intercept=False).fit(np.delete(likes, item, 1), likes[:, item])
        expected, unseen = fitted.predict(np.delete(queries, item, 1)), queries[:, item] == 0
        assert found[unseen, item] == pytest.approx(expected[unseen], abs=1e-4)


def test_ease_puts_the_items_past_its_limit_last():
    likes = random_likes(60, 20)
    likes[2:, :5] = 0
    queries = random_likes(3, 20, seed=1)
    found = scores("ease", likes, queries, 20, most_items=15)
    assert found[:, 5:] == pytest.approx(scores("ease", likes[:, 5:], queries[:, 5:], 15), abs=1e-5)
    assert found[:, :5].max() < found[:, 5:].min()


def test_neighbours_by_jaccard():
    likes, queries = random_likes(30, 20), random_likes(5, 20, seed=1)
    by_item = np.array([[jaccard(a, b) for b in likes.T] for a in likes.T]) - np.eye(20)
    found = scores("jaccard-item-knn", likes, queries, 15, shrinkage=0)
    assert found == pytest.approx((queries @ by_item)[:, :15], abs=1e-5)
    by_user = np.array([[jaccard(a, b) for b in likes] for a in queries])
    by_user[by_user < np.sort(by_user)[:, -4, None]] = 0
    found = scores("jaccard-user-knn", likes, queries, 15, neighbours=4)
    assert found == pytest.approx((by_user @ likes)[:, :15], abs=1e-5)


def test_pathrank_reaches_the_stationary_walk():
    likes, queries = random_likes(30, 20), random_likes(5, 20, seed=1)

    def shares(edges):
        return edges / edges.sum(1, keepdims=True).clip(1)

    edges = np.block([[np.zeros((20, 20)), likes.T], [likes, np.zeros((30, 30))]])
    path = np.pad(shares(likes.T) @ shares(likes[:, :15]), ((0, 30), (0, 35)))
    walk = 0.6 * (0.75 * shares(edges) + 0.25 * path)
    expected = 0.4 * np.pad(shares(queries), ((0, 0), (0, 30))) @ np.linalg.inv(np.eye(50) - walk)
    found = scores("pathrank", likes, queries, 15, restart=0.4, guided=0.25, steps=40)
    assert found == pytest.approx(expected[:, :15], abs=1e-6)


def test_counting_models():
    likes, queries = random_likes(30, 20), random_likes(5, 20, seed=1)
    assert scores("co-occurrence", likes, queries, 20) == pytest.approx(queries @ likes.T @ likes)
    orders = np.array([[1, 1, 1, 1], [1, 0, 1, 0]])
    found = scores("sequential-rules", orders, np.eye(4)[:1], 4, reach=2)
    assert found[0] == pytest.approx(np.array([0, 1, 1 / 2 + 1, 0]) / 2.5)


def test_explicit_factors_fit_only_what_was_rated():
    random = np.random.default_rng(0)
    ratings = sparse.random_array((4, 30), density=0.4, dtype=np.float32, rng=random).tocsr()
    items = random.standard_normal((30, 4), np.float32)
    for found, row in zip(fitted_rows(ratings, items, 2), ratings.toarray(), strict=True):
        inputs = np.column_stack([items[:, :-1], np.ones(30)])[row > 0]
        fitted = Ridge(2, fit_intercept=False).fit(inputs, (row - items[:, -1])[row > 0])
        assert found == pytest.approx(fitted.coef_, abs=1e-4)


def test_fan_distance_and_coverage(domains):
    task, run = find_task(domains), seqbench.run(domains, "jaccard-user-knn")
    rows, log = task.scan("test").collect(), pl.read_csv(domains / "log.csv", infer_schema=False)
    fans = {}
    for user, item, domain in log.filter(pl.col("user").is_in(rows["id"].implode())).rows():
        fans.setdefault(f"{domain.lower()}:{item}", set()).add(user)
    lists = dict(run.predictions.group_by("id").agg(pl.col("item").head(10)).rows())
    distances = [
        1 - len(fans[a] & fans[b]) / len(fans[a] | fans[b])
        for items in lists.values()
        for a, b in combinations(items, 2)
    ]
    found = seqbench.evaluate(domains, run, by="domain")
    assert found["fan_distance@10"] == pytest.approx(np.mean(distances))
    books = {item for user in rows.filter(domain="book")["id"] for item in lists[user]}
    every = sum(item.startswith("book") for item in task.side_table("items")["item"])
    assert found.slices[0].metrics["catalogue_coverage@10"].value == len(books) / every
