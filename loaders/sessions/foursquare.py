"""Foursquare check-ins in New York."""

import io
from tokenize import TokenError

import numpy as np
import polars as pl

from seqbench.core.errors import InputError
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.sessions.next_session import (
    FEATURES,
    SPLITS_NOTE,
    next_session_splits,
    on_the_clock,
)
lazy from seqbench.loaders.raw import RawFiles

#: 2012-04-03 17:59 UTC, from which the file counts minutes.
_ORIGIN = 1_333_475_940


def read(raw: RawFiles) -> Splits:
    try:
        numbers = np.load(io.BytesIO(raw.read("NYC.npy")), allow_pickle=False).astype(np.int64)
    except (ValueError, EOFError, MemoryError, OverflowError, SyntaxError, TokenError) as error:
        raise InputError(f"{raw.origin} has no whole NYC.npy: {error}") from error
    visits = pl.DataFrame(numbers, ["user", "item", "minute"], orient="row").unique()
    start = pl.from_epoch(_ORIGIN + 60 * pl.col("minute")).dt.convert_time_zone("America/New_York")
    return next_session_splits(
        visits.select(pl.col("user", "item").cast(pl.String), *on_the_clock(start))
    )


FOURSQUARE_NYC = Loader(
    name="foursquare-nyc",
    version="1.0.0",
    summary="Check-ins of 1,083 users at 5,135 venues in New York, 2012 to 2013, as sessions.",
    homepage="https://sites.google.com/site/yangdingqi/home/foursquare-dataset",
    licence="None is stated; the makers ask for a citation.",
    may_redistribute=False,
    citation="Yang, Zhang, Zheng and Yu (2015). Modeling User Activity Preference by Leveraging "
    "User Spatial Temporal Characteristics in LBSNs. IEEE Trans. SMC. Cut to frequent venues by "
    "Luo, Liu and Liu (2021). STAN. WWW.",
    downloads=(
        Download(
            "https://raw.githubusercontent.com/yingtaoluo/Spatial-Temporal-Attention-Network-for-"
            "POI-Recommendation/137b0dc5e568a94b8e92f7e5e7475cb7bfdae2da/data/NYC.npy",
            "9e28b974a52d233e201ff9e82e1c076818c90b1e8f25f4ef93daaf1d7e8ddf55",
        ),
    ),
    features=FEATURES,
    read=read,
    fingerprints={
        "train": "81b5ea6595cb0469",
        "dev": "4f180f652f101c38",
        "test": "d1992a48cadf0a18",
    },
    notes=(
        SPLITS_NOTE,
        "These are visits to places, not plays. Times are New York's. Exact repeats are dropped, "
        "and so are the venues' coordinates.",
    ),
)
