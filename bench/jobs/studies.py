"""The studies that need no neural model."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

lazy import numpy as np
lazy import pandas as pd
lazy import polars as pl
lazy from rapidfuzz import process
lazy from rapidfuzz.distance import Levenshtein

import seqbench
from bench.jobs import tables
from bench.jobs.job import Job, Peer
lazy from bench import segregation, tags
lazy from seqbench.analyses.segregation.simulation import simulate


def study(name, sources, prepare, size, unit, peer=None, **options):
    words = (f"--{key.replace('_', '-')}={value}" for key, value in options.items())
    return Job(
        f"analyse {name}",
        " ".join(["analyse", name, sources, *words]),
        lambda: seqbench.analyse(name, *sources.split(), **options),
        prepare,
        size,
        unit,
        peer,
    )


def write_extracts(rows):
    sentences = tables.sentences(30 * rows).reshape((rows, 30)).arr.to_list()
    gold = {"id": range(rows), "sentences": sentences, "reference": tables.sentences(rows, 80)}
    pl.DataFrame(gold).write_parquet("gold.parquet")


def write_log(rows, base, *keys):
    tables.write_task(rows, f'base = "{base}"', *keys, table="interactions")


def write_domains(users):
    sides = {"book": 40, "film": 41}
    rows = (tables.likes(users, n).with_columns(domain=pl.lit(name)) for name, n in sides.items())
    write_log(pl.concat(rows), "recs/douban-cold-start")


def write_ratings(users):
    genres = pl.DataFrame({"item": range(1000)}).with_columns(genres=pl.col("item") % 18)
    genres.write_csv("items.csv")
    write_log(tables.likes(users, 60), "recs/movielens-100k", 'items = "items.csv"')


def write_papers(papers):
    cited = tables.likes(papers, 10).rename({"user": "id"})
    rows = cited.with_columns(time=2000 + pl.col("id") * 20 // papers)
    write_log(rows, "papers/vispub-citations")


def write_listening(listeners):
    """Spotify's exports of 100 days each, with a session in the morning and one in the evening."""
    random, start = np.random.default_rng(0), datetime(2024, 1, 1, 8, tzinfo=UTC)
    times = [start + timedelta(hours=12 * (at // 6), minutes=3 * (at % 6)) for at in range(1200)]
    for listener in range(listeners):
        plays = [
            {"ts": f"{time:%Y-%m-%dT%H:%M:%SZ}", "ms_played": 170_000}
            | {"master_metadata_track_name": f"Track {listener * 20 + random.integers(100)}"}
            | {"skipped": random.random() < 0.3}
            for time in times
        ]
        (folder := Path("raw", str(listener))).mkdir(parents=True)
        (folder / "Streaming_History_Audio_2024.json").write_text(json.dumps(plays))
    seqbench.build_dataset("spotify-history", "raw")


def write_study(readers):
    """36 screens of three headlines, with eight fixations on each on average."""
    random = np.random.default_rng(0)
    areas = pl.DataFrame({"screen": np.arange(108) // 3, "area": np.arange(108) % 3})
    seen = pl.DataFrame({"reader": range(readers)}).join(areas, how="cross")
    seen = seen[np.arange(len(seen)).repeat(1 + random.poisson(7, len(seen)))]
    seqbench.import_gaze(
        seen.rename({"area": "aoi"}).with_columns(duration=random.integers(80, 400, len(seen))),
        areas=areas.with_columns(label=(pl.col("screen") % 3 == pl.col("area")).cast(int)),
        out="study",
        made_up=True,
    )


def write_retweets(count):
    """Two camps, with a twentieth of the retweets between them."""
    random, accounts = np.random.default_rng(0), count // 3
    retweeter = random.integers(accounts, size=count)
    camp = (retweeter + (random.random(count) < 0.05)) % 2
    author = (accounts // 2 * random.random(count) ** 3).astype(int) * 2 + camp
    pl.DataFrame({"retweeter": retweeter, "author": author}).write_csv("retweets.csv")


def write_browsing(readers):
    made_up = simulate(readers)
    made_up.log().write_csv("log.csv")
    made_up.slants.write_csv("slants.csv")
    made_up.articles.select("reader", "slant").write_parquet("articles.parquet")


def all_edit_distances():
    names = pd.read_csv("tags.csv")["tags"].str.split("|").explode().unique().tolist()
    for start in range(0, len(names), 512):
        some, earlier = names[start : start + 512], names[: start + 512]
        process.cdist(some, earlier, scorer=Levenshtein.normalized_similarity)


def write_costs(entries):
    tables.write_text_task(7_000)
    ids = seqbench.inputs("task.toml").select("id")
    for number in range(entries):
        guesses = ids.with_columns(label=pl.col("id").hash(number) % 4)
        cost = {"gpu_hours": number + 1}
        seqbench.submit("task.toml", guesses, name=f"model-{number}", board="board", cost=cost)


JOBS = [
    study("ceiling", "custom/extracts", write_extracts, 300, "rows", gold="gold.parquet"),
    study("coldstart", "task.toml item-knn", write_domains, 30, "users"),
    study("context", "sessions/spotify-history", write_listening, 10, "listeners"),
    study("cost", "task.toml", write_costs, 5, "entries", board="board"),
    study("diversity", "task.toml item-knn", write_ratings, 100, "users"),
    study("gaze", "study", write_study, 50, "readers", draws=100),
    study("pruning", "task.toml ease", write_papers, 1_000, "papers"),
    study("retweets", "retweets.csv", write_retweets, 5_000, "retweets"),
    study(
        "segregation",
        "log.csv",
        write_browsing,
        2_000,
        "readers",
        Peer(
            "one of its 15 models, by statsmodels",
            lambda: segregation.by_mixed_lm(pl.read_parquet("articles.parquet")),
            2_000,
        ),
        slants="slants.csv",
    ),
    study(
        "tags",
        "tags.csv",
        lambda count: tags.made_up(count)[0].write_csv("tags.csv"),
        13_000,
        "tags",
        Peer("RapidFuzz on all pairs", all_edit_distances, 13_000),
    ),
]
