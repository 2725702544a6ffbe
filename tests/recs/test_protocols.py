"""The real tasks against their raw files, and the two studies."""

from pathlib import Path

import polars as pl
import pytest

from seqbench.analyses.coldstart.study import questions
from seqbench.analyses.pruning.study import pruned
from seqbench.benchmarks.catalogue import find_task
from seqbench.loaders.recs.histories import items_in

HAD = items_in(pl.col("history"))


def test_no_rating_of_the_test_period_is_learned_from(mirror):
    task = find_task("recs/movielens-next")
    train, dev, test = (task.scan(split).collect() for split in ("train", "dev", "test"))
    assert train["time"].max() < dev["time"].min() <= dev["time"].max() < test["time"].min()
    last = pl.col("history").list.last().struct["time"]
    for rows in (train, dev, test):
        assert (
            rows.select((last <= pl.col("time")) & ~HAD.list.contains(pl.col("item").list.first()))
            .to_series()
            .all()
        )
    assert test.group_by("user").len()["len"].max() == 8


def test_a_douban_row_holds_all_the_likes_of_its_user(mirror):
    likes = {}
    for domain in ("book", "music"):
        for line in (
            (mirror / f"douban-book-music/douban_{domain}/ratings.dat").read_text().splitlines()
        ):
            user, item, stars = line.split()
            if float(stars) >= 4:
                likes.setdefault(user, []).append(f"{domain}:{item}")
    rows = find_task("recs/douban-cold-start").scan("test").collect()
    assert set(rows["known"]) == set(range(11))
    for row in rows.with_columns(HAD, items_in(pl.col("source"))).iter_rows(named=True):
        own = row["history"] + row["spare"] + row["item"]
        assert sorted(own + row["source"]) == sorted(likes[row["id"]])
        assert (len(row["history"]), len(row["spare"])) == (row["known"], 10 - row["known"])
        assert {item.startswith(row["domain"]) for item in own} == {True}
        assert {item.startswith(row["domain"]) for item in row["source"]} == {False}


@pytest.mark.parametrize("threshold", [1, 5])
def test_a_hidden_reference_was_cited_often_enough_before(threshold, mirror):
    papers = pl.read_csv(next((mirror / "vispubdata").glob("*.csv")), infer_schema=False)
    cited = papers.select(
        "Year", id="Paper DOI", item=pl.col("References").str.split(";").list.unique()
    ).explode("item")
    splits = pruned(find_task("papers/vispub-citations"), threshold)
    for split, start in (("dev", "2012"), ("test", "2014")):
        hidden = splits[split].explode("item")
        before = cited.filter(pl.col("Year") < start)["item"].value_counts()
        assert len(hidden.join(cited.filter(pl.col("Year") >= start), ["id", "item"])) == len(
            hidden
        )
        assert hidden.join(before, "item", "left")["count"].fill_null(0).min() >= threshold
        assert not hidden.select(HAD.list.contains(pl.col("item"))).to_series().any()


def test_the_cold_start_grid_asks_for_the_same_items_at_every_size(domains):
    rows = questions(find_task(domains))
    assert len(rows) == (90 + 60) * 11
    assert rows.unique(["id", "domain", "item"]).height == 90 + 60


def test_the_cold_start_study_finds_the_planted_gain(domains, cli):
    found = cli("analyse", "coldstart", domains, "jaccard-user-knn", "--plot", "p.png", "--json")
    mrr = pl.DataFrame(found["tables"]["MRR by known items"]).filter(domain="book")
    with_source, without = mrr.rows(named=True)
    assert with_source["0"] > without["0"] + 0.1
    assert without["10"] > without["0"] + 0.1
    assert Path("p.png").stat().st_size > 10_000


def test_the_pruning_study(papers, domains, cli):
    words = ["--threshold", 1, "--threshold", 18, "--threshold", 999, "--plot", "p.svg", "--json"]
    found = cli("analyse", "pruning", papers, "co-occurrence", *words)
    whole, cut = found["tables"]["What is left"]
    assert 0 < cut["items"] < whole["items"] == 80
    assert [row["title"] for row in found["tables"]["MRR by threshold"]] == ["with", "without"] * 2
    assert "999" in found["notes"][-1]
    assert "no sets of items" in cli("analyse", "pruning", domains, status=2)
