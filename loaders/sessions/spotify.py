"""A listener's own extended streaming history, as Spotify exports it."""

import json
from pathlib import PurePosixPath

import polars as pl

from seqbench.core.errors import InputError
from seqbench.loaders.loader import Loader, Splits
from seqbench.loaders.sessions.next_session import (
    FEATURES,
    SPLITS_NOTE,
    next_session_splits,
    on_the_clock,
)
lazy from seqbench.loaders.raw import RawFiles, expecting

_ARTIST, _TRACK = "master_metadata_album_artist_name", "master_metadata_track_name"
#: No other key is read, which leaves out the address, the country and the user's name.
_KEYS = pl.Schema(
    {"ts": pl.String, "ms_played": pl.Int64, "skipped": pl.Boolean}
    | dict.fromkeys(("platform", "reason_start", "reason_end", _ARTIST, _TRACK), pl.String)
)
_DEVICES = "android|ios|windows|os ?x|linux|web|cast|sonos"
_SKIPPING = ("fwdbtn", "backbtn", "endplay")


def _records(path: str, content: bytes) -> pl.DataFrame:
    with expecting(path, "a JSON list of plays"):
        records = pl.DataFrame(json.loads(content), _KEYS)
    if records["ts"].has_nulls() or records["ms_played"].has_nulls():
        raise InputError(
            f"{path} has plays with no ts or ms_played. Ask Spotify for the extended streaming "
            "history; the one in the account data has no skips."
        )
    return records


def plays_in(raw: RawFiles) -> pl.DataFrame:
    """Each folder is one listener's. Podcasts and books are left out."""
    pattern = r"(?i:streaming_?history(?!_video|_podcast)|endsong)[^/]*\.json"
    files = raw.by_path(pattern, "Streaming_History_Audio_2024.json")
    folders = list(dict.fromkeys(PurePosixPath(path).parent for path in files))
    records = pl.concat(
        _records(path, content).with_columns(
            user=pl.lit(f"listener-{folders.index(PurePosixPath(path).parent) + 1}")
        )
        for path, content in files.items()
    )
    end = pl.col("ts").str.to_datetime("%+", time_zone="UTC")
    # Exports that overlap in time repeat plays.
    return (
        records.unique()
        .drop_nulls(_TRACK)
        .select(
            "user",
            *on_the_clock(end - pl.duration(milliseconds="ms_played")),
            hours=pl.col("ms_played") / 3_600_000,
            item=pl.concat_str(
                _ARTIST, _TRACK, separator=" - ", ignore_nulls=True
            ).str.strip_chars(),
            # Older exports leave `skipped` null or false throughout.
            is_skipped=(pl.col("skipped") | pl.col("reason_end").is_in(_SKIPPING)).fill_null(False),
            device=pl.col("platform")
            .str.to_lowercase()
            .str.extract(f"({_DEVICES})")
            .fill_null("other"),
            source="reason_start",
        )
    )


def read(raw: RawFiles) -> Splits:
    return next_session_splits(plays_in(raw))


SPOTIFY_HISTORY = Loader(
    name="spotify-history",
    version="1.0.0",
    summary="Your own listening, as sessions.",
    homepage="https://www.spotify.com/account/privacy/",
    licence="Personal data of the listener.",
    may_redistribute=False,
    citation="None.",
    downloads=(),
    features=FEATURES,
    read=read,
    fingerprints={},
    notes=(
        SPLITS_NOTE,
        "Times are in UTC. Addresses, countries and user names are dropped, and of the platform "
        "only its kind is kept.",
    ),
)
