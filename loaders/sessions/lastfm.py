"""Last.fm-1K: the whole file, and sequences that were derived from a part of it."""

from dataclasses import replace

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.sessions.next_session import (
    FEATURES,
    SPLITS_NOTE,
    next_session_splits,
    on_the_clock,
)
lazy from seqbench.loaders.raw import RawFiles, filled, unquoted_tsv

_PLAYS = "userid-timestamp-artid-artname-traid-traname.tsv"
_SEQUENCES = (
    "https://raw.githubusercontent.com/dunan/NeuralPointProcess/"
    "07f01b4082fe00e30908529e853b257fbaa1b964/data/real/lastfm/"
)


def read_plays(raw: RawFiles) -> Splits:
    columns = ("user", "time", "artist_id", "artist", "track_id", "track")
    plays = pl.scan_csv(
        raw.read(_PLAYS),
        has_header=False,
        separator="\t",
        quote_char=None,
        schema=dict.fromkeys(columns, pl.String),
    )
    start = pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%SZ")
    item = pl.concat_str("artist", "track", separator=" - ", ignore_nulls=True).str.strip_chars()
    plays = plays.select("user", *on_the_clock(start), item=item).filter(pl.col("item") != "")
    return next_session_splits(filled(plays.collect(), _PLAYS, "user", "time"))


def read_sequences(raw: RawFiles) -> Splits:
    items, days = (
        unquoted_tsv({name: raw.read(name)}, ["line"])["line"].str.extract_all(r"\S+")
        for name in ("event-test.txt", "time-test.txt")
    )
    hours = 24 * pl.col("days").cast(pl.Float64)
    plays = pl.DataFrame({"item": items, "days": days}).with_row_index("user", 1)
    return next_session_splits(
        plays.explode("item", "days").select(
            pl.col("user").cast(pl.String), "item", time=hours, hour=hours % 24
        )
    )


LASTFM_1K = Loader(
    name="lastfm-1k",
    version="1.0.0",
    summary="Timed plays of Last.fm users up to May 2009, as sessions.",
    homepage="http://ocelma.net/MusicRecommendationDataset/lastfm-1K.html",
    licence="Non-commercial use, by permission of Last.fm.",
    may_redistribute=False,
    citation="Celma (2010). Music Recommendation and Discovery in the Long Tail. Springer.",
    downloads=(),
    features=FEATURES,
    read=read_plays,
    fingerprints={},
    notes=(SPLITS_NOTE, "An item is an artist's name and a track's. Times are in UTC."),
)
LASTFM_1K_PARTS = replace(
    LASTFM_1K,
    name="lastfm-1k-parts",
    summary="139,942 plays in 92 Last.fm listening histories, as sessions.",
    citation=LASTFM_1K.citation + " Derived by Du et al. (2016). Recurrent Marked Temporal Point "
    "Processes. KDD.",
    downloads=(
        Download(
            _SEQUENCES + "event-test.txt",
            "68ee0585bdfa300f50c879f93db386dfe1d52854ea48a7944bf425483baea816",
        ),
        Download(
            _SEQUENCES + "time-test.txt",
            "5af9ad6b86de660fcea1c29bd5c9da90eefcf283e025b9b98c695fbd5566284e",
        ),
    ),
    read=read_sequences,
    fingerprints={
        "train": "ee35812e2376d8eb",
        "dev": "fe96853a599f673d",
        "test": "a51a94af8faf5cd8",
    },
    notes=(
        SPLITS_NOTE,
        "That a line is a user, an item an artist and a unit of time a day are inferences. Each "
        "user's clock starts at an unknown time of day, so `hour` is a phase: it compares within a "
        "user, not between users.",
    ),
)
