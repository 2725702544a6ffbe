"""Building, fetching and comparing data."""

import json
from pathlib import Path

lazy import datasets
lazy import huggingface_hub
lazy import pandas as pd
lazy import polars as pl
lazy import pymovements

import seqbench
from bench.jobs import servers, tables
from bench.jobs.job import Job, Peer
lazy from bench import crawling, gaze, hub, mssd_logs


def write_news(rows, folder="raw", changed=0):
    """In the form of AG News. One label in `changed` is another."""
    Path(folder).mkdir()
    texts = tables.labelled_texts(rows, words=35)
    if changed:
        texts = texts.with_columns((pl.col("label") + (pl.col("id") % changed == 0)) % 4)
    for part, third in zip(("train", "dev", "test"), texts.iter_slices(rows // 3), strict=True):
        third["text", "label"].write_csv(f"{folder}/{part}.tsv", separator="\t")


def write_versions(rows):
    for name, changed in (("old", 0), ("new", 100)):
        write_news(rows, f"raw-{name}", changed)
        seqbench.build_dataset("ag-news", f"raw-{name}", out=name)


def changed_by_pandas():
    old, new = (pd.read_parquet(f"{name}/data").set_index("id") for name in ("old", "new"))
    old, new = old.align(new)
    return old.compare(new)


def write_logs(sessions):
    mssd_logs.write_loose("raw", mssd_logs.files(sessions, track_count=10_000, challenge=False))


def write_shards(megabytes):
    hub.made_up_dataset(Path("data"), megabytes, 4)


def write_to_hub(megabytes):
    write_shards(megabytes)
    seqbench.push_dataset("data", repo := f"lab/data-{megabytes}")
    return {"repo": repo}


def upload(folder, kind):
    api = huggingface_hub.HfApi()
    api.create_repo("lab/new", repo_type=kind)
    api.upload_folder(repo_id="lab/new", repo_type=kind, folder_path=folder)


def download(repo, kind="dataset"):
    where = {"repo_type": kind, "local_dir": "copy"}
    huggingface_hub.snapshot_download(repo, **where)
    return huggingface_hub.HfApi().verify_repo_checksums(repo, **where)


def importing(detect, peer):
    option = f" --detect {detect}" if detect else ""
    return Job(
        f"data import-gaze{option}",
        f"data import-gaze reader.asc -o study{option}",
        lambda: seqbench.import_gaze("reader.asc", out="study", detect=detect),
        lambda seconds: gaze.write_asc(Path("reader.asc"), seconds),
        60,
        "s at 1,000 Hz",
        Peer("pymovements", peer),
    )


def write_page(kilobytes):
    review = {"@context": "https://schema.org", "@type": "ClaimReview", "claimReviewed": "It is."}
    review["reviewRating"] = {"@type": "Rating", "alternateName": "False"}
    body = "".join(f'<p><a href="/">See</a> {text}</p>' for text in tables.sentences(kilobytes * 7))
    head = f'<script type="application/ld+json">{json.dumps(review)}</script>'
    Path("page.html").write_text(f"<html><head>{head}</head><body>{body}</body></html>")


JOBS = [
    Job("tasks", "tasks", lambda: seqbench.tasks()),
    Job("data list", "data list", lambda: seqbench.datasets()),
    Job(
        "data build ag-news",
        "data build ag-news --from raw",
        lambda: seqbench.build_dataset("ag-news", "raw"),
        write_news,
        30_000,
        "texts",
        Peer(
            "`datasets`",
            lambda: datasets.load_dataset("csv", data_files="raw/*.tsv", delimiter="\t"),
        ),
    ),
    Job(
        "data build mssd",
        "data build mssd --from raw",
        lambda: seqbench.build_dataset("mssd", "raw"),
        write_logs,
        20_000,
        "sessions",
        Peer("`datasets`", lambda: datasets.load_dataset("csv", data_files="raw/train*/*.csv")),
    ),
    Job(
        "data diff",
        "data diff old new",
        lambda: seqbench.diff_datasets("old", "new"),
        write_versions,
        30_000,
        "texts",
        Peer("pandas", changed_by_pandas),
    ),
    Job(
        "data push",
        "data push data --repo lab/new",
        lambda: seqbench.push_dataset("data", "lab/new"),
        write_shards,
        20,
        "MB",
        Peer("huggingface_hub", lambda: upload("data", "dataset")),
        servers.empty_hub,
    ),
    Job(
        "data pull",
        "data pull {repo}",
        lambda repo: seqbench.pull_dataset(repo),
        write_to_hub,
        20,
        "MB",
        Peer("huggingface_hub, verified", download),
    ),
    importing(None, lambda: pymovements.gaze.from_asc("reader.asc", events=True)),
    importing("ivt", lambda: gaze.detected_by_pymovements("reader.asc")),
    Job(
        "crawl",
        "crawl {home} --via sitemap --delay 0 -o crawl",
        lambda home: seqbench.crawl(home, "crawl", via=["sitemap"], delay=0),
        servers.site,
        100,
        "pages",
        Peer(
            "Scrapy, and extruct on two syntaxes",
            lambda home: crawling.plain_spider(home, "pages.jsonl", "two"),
            repeats=False,
        ),
    ),
    Job(
        "extract",
        "extract page.html",
        lambda: seqbench.extract(Path("page.html")),
        write_page,
        200,
        "kB",
        Peer("extruct", lambda: crawling.plain_extract("page.html")),
    ),
]
