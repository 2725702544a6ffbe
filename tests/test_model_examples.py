"""The commands of the pages that train models run as written, but cut short.

The real datasets are thinned, training stops after an epoch, grids are made smaller, and each
pretrained model is a tiny stand-in. So these tests show that the examples work,
and say nothing of their figures.
"""

import os
from pathlib import Path

import distributed
import huggingface_hub
import polars as pl
import pytest

import seqbench
from bench import mssd_logs
from seqbench.baselines.neural import checkpoint
from seqbench.baselines.neural.language_model import LANGUAGE_MODEL
from seqbench.baselines.neural.training import Stage
from seqbench.loaders import store
from seqbench.loaders.dataset import Dataset
from tests.baselines.conftest import tiny_parser  # noqa: F401
from tests.crawlers import made_up
from tests.crawlers.conftest import only_loopback, serve  # noqa: F401
from tests.factcheck import stand_ins
from tests.listening.test_skip_models import SMALL as SMALL_RNN
from tests.manual import blocks, follow
from tests.recs.conftest import domains  # noqa: F401

ROWS = 120
SPEECH = "SMITH: The tax rose in Ohio by 40 percent.\nJONES: The wage rose in Iowa. Thank you.\n"
ARTICLES = pl.DataFrame({"title": stand_ins.CLAIMS}).with_columns(
    body=pl.format("An audit confirms that {}. It says {} again.", "title", "title")
)
SMALLER_STUDIES = {
    "news/reuters-labels": "news/reuters-labels co-occurrence",
    "saliency": "saliency --network cnn --explainer occlusion --texts 20",
    "my-lists.csv": "my-lists.csv --method binomial --strength 0.5",
    "triggers": "triggers --rounds 1 --pairs 4 --written 2",
}


def stand_in(name, **_):
    if name == LANGUAGE_MODEL:
        return stand_ins.language_model(positions=192)
    return stand_ins.entailment_model() if "nli" in name else stand_ins.encoder()


@pytest.fixture(autouse=True)
def cut_short(mirror, monkeypatch, tmp_path):
    whole_scan, build_into = Dataset.scan, store.build_into

    def thinned(dataset, split):
        rows = whole_scan(dataset, split)
        is_scored_by_bundled_entries = (dataset.manifest["name"], split) == ("sst", "test")
        if is_scored_by_bundled_entries or split in dataset.manifest.get("side_tables", ()):
            return rows
        if "thread" in rows.collect_schema():
            return rows.filter(pl.col("thread").rank("dense") % 7 == 0)
        return rows.gather_every(dataset.manifest["splits"][split]["rows"] // ROWS | 1)

    def build_from_whole_datasets(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Dataset, "scan", whole_scan)
            return build_into(*arguments)

    monkeypatch.setattr(Dataset, "scan", thinned)
    monkeypatch.setattr(store, "build_into", build_from_whole_datasets)
    monkeypatch.setattr(Stage, "epochs", property(lambda _: 1, lambda *_: None), raising=False)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", stand_in)

    # The other tests' datasets are shared, but nothing that was learned from thinned rows.
    (datasets := Path(os.environ["SEQBENCH_HOME"], "datasets")).mkdir(parents=True, exist_ok=True)
    (home := tmp_path / "cut-short").mkdir()
    (home / "datasets").symlink_to(datasets)
    monkeypatch.setenv("SEQBENCH_HOME", str(home))
    yield
    checkpoint.checkpoint_folder.cache_clear()
    checkpoint.checkpoint_digest.cache_clear()


@pytest.mark.parametrize(
    "page", ["explainability.md", "item-sets.md", "next-item.md", "transfer.md"]
)
def test_pages_that_need_no_files(page, cli):
    follow(page, cli, SMALLER_STUDIES)


def test_cold_start(cli, domains):  # noqa: F811
    """On a made-up log, since the time goes with the catalogue, which is not thinned."""
    here = {"recs/douban-cold-start": str(domains), "coldstart": f"coldstart {domains} popularity"}
    follow("cold-start.md", cli, here)


def test_crawling(cli, serve, write, empty_home, tiny_parser):  # noqa: F811
    def at(site, routes):
        return f"{site} --base-url {serve(routes).url} --delay 0"

    statement = "/factchecks/2020/mar/04/ann-lee/moon/"
    check = {statement: made_up.article(99), "/factchecks/list/": made_up.listing(statement)}
    turns = "".join(f"<p>{turn}</p>" for turn in SPEECH.splitlines())
    debate = {
        "/debates.php": made_up.listing("/documents/debate-1"),
        "/documents/debate-1": f"<div class=field-docs-content>{turns}</div>",
    }
    hits = [{"title": f"Town {n}", "snippet": "Towns vote."} for n in range(11)]
    write("page.html", made_up.article(1))
    here = {
        "snes": at("snes", made_up.snopes(40, 20)),
        "pomt": at("pomt", check),
        "wikipedia": at("wikipedia", {"/w/api.php": {"query": {"search": hits}}}),
        "app": at("app", debate),
        "attention-lstm": f"attention-lstm --set parser={tiny_parser}",
    }
    follow("crawling.md", cli, here)


def test_factcheck(cli, serve, write):  # noqa: F811
    write("debate.txt", SPEECH)
    write("debate.tsv", "1\tSMITH\tThe tax rose in Ohio.\n2\tJONES\tThe wage rose in Iowa.\n")
    ARTICLES.rename({"body": "text"}).write_csv("documents.csv")
    labels = pl.Series(["supported", "refuted"] * (len(ARTICLES) // 2))
    ARTICLES.select(claim="title", evidence="body", label=labels).write_csv("claims.csv")
    hit = {"url": "https://news.example/a", "content": "audit confirms the tax rose in ohio"}
    search = serve({"/search": {"results": [hit]}})
    follow("factcheck.md", cli, {"http://localhost:8888": f"{search.url} --delay 0"})
    exec(blocks("factcheck.md", "python")[0], {"seqbench": seqbench})


def test_generation(cli):
    ARTICLES.write_csv("articles.csv")
    follow("generation.md", cli)


def test_listening(cli, empty_home, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    mssd_logs.write_loose("mssd", mssd_logs.files(300, days=5, track_count=300))
    options = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with distributed.LocalCluster(
        n_workers=1, processes=False, host="127.0.0.1", protocol="tcp", **options
    ) as cluster:
        here = {"/shared/mssd": "mssd", "tcp://HOST:8786": cluster.scheduler_address}
        narrow = " ".join(f"--set {key}={value}" for key, value in SMALL_RNN.items())
        follow("listening.md", cli, here | {"multi-rnn": f"multi-rnn {narrow}"})


def test_models(cli, write):
    write("speech.txt", SPEECH)
    follow("models.md", cli)


def test_news(cli):
    ARTICLES.write_csv("articles.csv")
    ARTICLES.write_csv("archive.csv")
    tags = ["hip-hop|rap", "hip hop|rap", "Hip-Hop|beats", "jazz|live"] * 5
    pl.DataFrame({"tags": tags}).write_csv("posts.csv")

    def deciding(*words):
        if "--apply" in words:
            pl.read_csv("merges.csv").with_columns(decision=pl.lit("accept")).write_csv(
                "merges.csv"
            )
        cli(*words)

    follow("news.md", deciding)


def test_ratings(cli):
    ARTICLES.select(claim="title", sentences="body").write_csv("rulings.csv")
    follow("ratings.md", cli)


def test_recommendation(cli):
    seqbench.run("recs/movielens-100k", "popularity", output="my-lists.csv")
    films = pl.DataFrame({"item": range(20), "genres": ["War", "Drama|War"] * 10})
    films.write_csv("films.csv")
    films[:5].select(id=pl.lit("ann"), item="item").write_csv("seen.csv")
    films[5:].select(id=pl.lit("ann"), item="item", score="item").write_csv("mine.csv")
    follow("recommendation.md", cli, SMALLER_STUDIES)


def test_speed_reading(cli, write):
    write("reviews.txt", "A fine film, and a long one.\nDull from the start.\n")
    follow("speed-reading.md", cli)


def test_stance(cli, write):
    write("tweets.csv", "target,text\nDonald Trump,What a speech!\n")
    follow("stance.md", cli)
