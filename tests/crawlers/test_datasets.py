"""From a crawl to a dataset, a task and a score."""

from pathlib import Path

import polars as pl
import pytest

import seqbench
from seqbench import InputError
from seqbench.loaders.catalogue import DATASETS
from tests.crawlers.made_up import fetch, listing, marked_up, path, review, rows, snopes

STORED = Path(__file__).parent / "stored-format-1"
pytestmark = pytest.mark.usefixtures("empty_home")


def splits_of(folder):
    files = {
        split: list(Path(folder).rglob(f"{split}-*.parquet")) for split in ("train", "dev", "test")
    }
    return {split: pl.read_parquet(found) for split, found in files.items() if found}


def test_claims_to_a_score(serve, cli):
    repeat = marked_up(review("TOWN 5 always votes on time", "True", datePublished="2021-01-01"))
    routes = snopes(62, 30) | {path(60): repeat, path(61): marked_up(review(verdict=None))}
    server = serve(routes)
    fetch("snes", server)
    hits = ["https://news.example/a", "https://www.politifact.com/b"]
    results = [{"url": url, "title": "Votes", "content": "Towns vote."} for url in hits]
    fetch("searxng", serve({"/search": {"results": results}}))
    folder = Path(cli("data", "build", "multifc", "--from", "out").strip())
    before = splits_of(folder)
    assert sum(map(len, before.values())) == 60
    assert before["test"].columns == list(DATASETS["multifc"].features)
    assert before["test"]["snippets"].list.len().unique().to_list() == [2]
    assert seqbench.build_dataset("multifc", "out") == folder
    cli("run", folder, "tfidf-svm", "-o", "predictions.csv")
    score = cli("evaluate", folder, "predictions.csv", "--json")
    assert (score["task"], score["metrics"]["macro_f1"]["value"]) == ("claims/multifc-crawl", 1)
    unleaked = splits_of(seqbench.build_dataset("multifc-unleaked", "out"))
    assert unleaked["test"]["snippets"].list.len().unique().to_list() == [1]

    server.routes = snopes(90, 30)
    fetch("snes", server)
    grown = seqbench.build_dataset("multifc", "out")
    assert grown != folder
    for split, now in splits_of(grown).items():
        assert set(before[split]["id"]) <= set(now["id"])


def test_a_crawl_too_small_or_of_the_wrong_kind(serve, cli):
    fetch("snes", serve(snopes(1)))
    assert not list(seqbench.build_dataset("multifc", "out").glob("*.toml"))
    assert "builds only" in cli("data", "build", "claimbuster", "--from", "out", status=2)
    with pytest.raises(InputError, match="holds no transcripts"):
        seqbench.build_dataset("us-campaign-speeches-2016", "out")


def test_saved_transcripts_to_a_corpus_and_predictions(serve, cli, pages, page_urls):
    name = "app/2015-08-06-rep-undercard-cleveland.html"
    routes = {
        "/debates.php": (pages / "app/2016-debates-listing.html").read_bytes(),
        "/ws/index.php?pid=110757": (pages / name).read_bytes(),
    }
    assert fetch("app", serve(routes)).transcripts == 1
    (listed,) = rows("transcripts")
    assert (listed["url"], listed["date"]) == (page_urls[name], "2015-08-06")
    corpus = splits_of(seqbench.build_dataset("us-campaign-speeches-2016", "out"))["train"]
    assert corpus.columns == list(DATASETS["us-campaign-speeches-2016"].features)
    assert {"FIORINA", "HEMMER", "SYSTEM"} <= set(corpus["speaker"])
    model = Path(__file__).parents[1] / "stored/format-1/tfidf-ranker"
    cli("predict", model, f"out/transcripts/{listed['id']}.tsv", "-o", "scores.csv")
    assert len(pl.read_csv("scores.csv")) == len(corpus) == listed["sentences"]


def test_a_crawled_corpus_stands_in_for_the_campaign_speeches(capsys):
    pytest.importorskip("torch")
    corpus = seqbench.build_dataset("us-campaign-speeches-2016", STORED)
    small = {"dependencies": False, "width": 2, "hidden": 2, "epochs": 1, "speeches": str(corpus)}
    seqbench.run("demo/debates", "attention-lstm", settings=small)
    assert "us-campaign-speeches-2016: 2 rows" in capsys.readouterr().err


def test_fact_checks_label_the_sentences_that_they_quote(serve, cli):
    def said(n):
        return f"We cut the taxes of {n} million families last year."

    def debate(n):
        return (
            f"<div class=field-docs-start-date-time>May {n}, 2012</div>"
            "<div class=field-docs-content>"
            f"<p>LEE: Good evening to you. {said(n)}</p><p>RAY: {said(n)}</p></div>"
        )

    def check(n):
        by = {"author": {"name": "Ann Lee"}, "datePublished": f"2012-05-{n:02}"}
        return marked_up(review(said(n), itemReviewed=by, datePublished="2012-06-01"))

    days = range(1, 21)
    debates = {f"/documents/debate-{n}": debate(n) for n in days}
    fetch("app", serve(debates | {"/debates.php": listing(*debates)}))
    with pytest.raises(InputError, match="no labels"):
        seqbench.build_dataset("clef2019-checkthat-task1", "out")
    fetch("snes", serve(snopes(20) | {path(n): check(n) for n in days}))
    folder = seqbench.build_dataset("clef2019-checkthat-task1", "out")
    checked = pl.concat(splits_of(folder).values()).filter(label=1)
    assert sorted(checked.select("speaker", "text").rows()) == sorted(
        ("LEE", said(n)) for n in days[:-1]
    )
    cli("run", folder, "tfidf-ranker", "-o", "scores.csv")
    assert cli("evaluate", folder, "scores.csv", "--json")["task"] == "debates/clef2019-crawl"
