"""PHEME: whether a tweet that began a conversation during breaking news was a rumour."""

import html
from dataclasses import replace

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hashed_ids
from seqbench.loaders.stance.rumoureval2017 import TWITTER_TIME
lazy from seqbench.loaders.raw import RawFiles, filled

#: The five large events, oldest first.
EVENTS = ("ferguson", "ottawashooting", "sydneysiege", "charliehebdo", "germanwings-crash")
MOST_SHOTS = 10


def _tweets(raw: RawFiles) -> pl.DataFrame:
    rows = raw.table(name := "processed-pheme.csv").filter(pl.col("topic").is_in(EVENTS))
    rows = filled(rows, name, "tweet_id", "text", "timestamp")
    # A tweet's id tells its time, and rumours come in bursts.
    return rows.select(
        hashed_ids(rows["tweet_id"]),
        pl.Series("text", map(html.unescape, rows["text"])),
        "veracity",
        thread="tweet_id",
        domain="topic",
        fold=pl.col("topic").replace_strict(EVENTS, range(len(EVENTS))),
        time=pl.col("timestamp").str.to_datetime(TWITTER_TIME).dt.epoch("s"),
        label=pl.when(pl.col("veracity").is_null())
        .then(pl.lit("non-rumour"))
        .otherwise(pl.lit("rumour")),
    ).sort("id")


def read(raw: RawFiles) -> Splits:
    return {"test": _tweets(raw)}


def read_in_time(raw: RawFiles) -> Splits:
    shot, is_scored = pl.int_range(1, pl.len() + 1).over("domain", "label"), pl.col("fold") >= 0
    rows = (
        _tweets(raw)
        .with_columns(pl.col("fold") - 1)
        .with_columns(shot=pl.when(is_scored, shot <= MOST_SHOTS).then(shot))
    )
    is_test = is_scored & pl.col("shot").is_null()
    return {"train": rows.filter(~is_test), "test": rows.filter(is_test)}


PHEME = Loader(
    name="pheme-rumours",
    version="1.0.0",
    summary="5,802 tweets from five news events, labelled by journalists as rumours or not.",
    homepage="https://doi.org/10.6084/m9.figshare.6392078.v1",
    licence="CC BY 4.0 for the labels. No rights in the tweets are granted.",
    may_redistribute=False,
    citation="Zubiaga, Liakata and Procter (2016). Learning Reporting Dynamics during Breaking "
    "News for Rumour Detection in Social Media. arXiv:1610.07363.",
    downloads=(
        Download(
            "https://raw.githubusercontent.com/ymohamedahmed/misinformer/"
            "a7049948cc048290816794783c9ba98e894277a0/data/pheme/processed-pheme.csv",
            "2a525d0b406126d8c5a5056595a26a7921e04964b5038f828b7903e85494927a",
        ),
    ),
    features={
        "id": "A hash of the tweet's id",
        "thread": "The tweet's id",
        "domain": "The event",
        "fold": "The event's number, the oldest first",
        "time": "In Unix seconds",
        "text": "The tweet",
        "label": "rumour or non-rumour",
        "veracity": "Of a rumour; it gives the label away",
    },
    read=read,
    fingerprints={"test": "0e3f58f61e24b406"},
    notes=("The four small events are left out. There is no official split.",),
    audited=("text",),
)

PHEME_IN_TIME = replace(
    PHEME,
    name="pheme-temporal",
    raw_name=PHEME.name,
    features={
        **PHEME.features,
        "shot": f"1 to {MOST_SHOTS} for the tweets of each class whose labels are given",
    },
    read=read_in_time,
    fingerprints={"train": "4e891972f53a3a89", "test": "0a7ec52f394ed97d"},
    notes=(
        f"`train` holds the first event, as fold -1, and {MOST_SHOTS} tweets a class of each later "
        "event, chosen by a hash. `test` holds the rest of the later events.",
    ),
)
