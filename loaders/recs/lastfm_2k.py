"""The Last.fm set of HetRec 2011."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.recs.histories import FEATURES, ITEMS, history_splits
from seqbench.loaders.splits import hashed
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

_COPY = (
    "https://raw.githubusercontent.com/Yaliang/last.fm-recommender/"
    "011da503e2553ab3d9a9979037cc3371fc178102/hetrec2011-lastfm-2k/"
)
_FILES = {
    "artists.dat": "08284fa8ec3914ed97500ca389316fb964a25c886225b5f65b3ff36ba17c22ba",
    "tags.dat": "cdd379a5536c68b550747b00fe6286aa35b19fb96ac58b11309b07db914e894c",
    "user_artists.dat": "edbb24b56424eadec8fbe60f05037749360ea4bef7e51821ca96fb4b1c5b38dc",
    "user_taggedartists.dat": "2472e517cd7f3e6f3be4ea8909cdc1db98f3da045f5043a080c891b3b8895a3d",
}
#: The most used tags that name a style, not a decade, a country, a mood or a verdict.
_GENRES = (
    *("rock", "pop", "alternative", "electronic", "indie", "dance", "alternative rock"),
    *("classic rock", "indie rock", "singer-songwriter", "metal", "hard rock", "experimental"),
    *("ambient", "new wave", "soul", "rnb", "punk", "hip-hop", "folk", "jazz", "progressive rock"),
    *("heavy metal", "industrial", "synthpop", "trip-hop", "post-punk", "hardcore", "country"),
    "blues",
)
_GENRES_AN_ARTIST = 3


def _table(raw: RawFiles, name: str, *columns: str, encoding: str = "utf-8") -> pl.DataFrame:
    return unquoted_tsv({name: raw.read(name).decode(encoding, "replace").encode()}, columns)[1:]


def read(raw: RawFiles) -> Splits:
    plays = _table(raw, "user_artists.dat", "user", "item", "plays")
    tags = _table(raw, "tags.dat", "tag", "genre", encoding="latin-1")
    genres = (
        _table(raw, "user_taggedartists.dat", "user", "item", "tag", "day", "month", "year")
        .join(tags.filter(pl.col("genre").is_in(_GENRES)), "tag")
        .group_by("item", "genre")
        .len()
        .sort("len", "genre", descending=[True, False])
        .group_by("item", maintain_order=True)
        .agg(genres=pl.col("genre").head(_GENRES_AN_ARTIST))
    )
    artists = _table(raw, "artists.dat", "item", "title", "url", "picture")
    in_order = plays.sort(pl.col("user").cast(pl.Int64), hashed(pl.format("{}/{}", "user", "item")))
    return history_splits(
        in_order.with_columns(weight=pl.col("plays").cast(pl.Float64), liked=True),
        artists.join(genres, "item", "left").with_columns(pl.col("genres").fill_null([])),
    )


LASTFM_2K = Loader(
    name="hetrec2011-lastfm-2k",
    version="1.0.0",
    summary="The up to 50 most played artists of 1,892 Last.fm users.",
    homepage="https://grouplens.org/datasets/hetrec-2011/",
    licence="Non-commercial use.",
    may_redistribute=False,
    citation="Cantador, Brusilovsky and Kuflik (2011). 2nd Workshop on Information Heterogeneity "
    "and Fusion in Recommender Systems. RecSys.",
    downloads=tuple(Download(_COPY + name, sha256) for name, sha256 in _FILES.items()),
    features=FEATURES,
    side_tables=ITEMS,
    read=read,
    fingerprints={
        "train": "0a26c7e4a31b2bf3",
        "dev": "4517b0a24bad194f",
        "test": "d33fc6d9a4df52e6",
        "items": "5e3676f81cd64e7d",
    },
    notes=(
        "The source has no times, so each user's artists are in the order of a hash: `train` asks "
        "for the seventh tenth, `dev` for the eighth and `test` for the last two. `weight` is the "
        "play count, and every artist is liked.",
        "An artist's genres are the three that most users tagged it with, out of 30 frequent tags.",
    ),
)
