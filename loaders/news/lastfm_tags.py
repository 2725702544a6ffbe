"""The free tags of HetRec 2011's Last.fm set, as input for tidying tags."""

from dataclasses import replace

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.lastfm_2k import LASTFM_2K
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv


def read(raw: RawFiles) -> Splits:
    def table(name: str, *columns: str) -> pl.DataFrame:
        return unquoted_tsv({name: raw.read(name).decode("latin-1").encode()}, columns)[1:]

    tags = table("tags.dat", "number", "tag")
    given = table("user_taggedartists.dat", "user", "id", "number", "day", "month", "year")
    artists = given.join(tags, "number").group_by("id").agg(tags=pl.col("tag").unique().sort())
    return {"train": artists.sort("id"), "tags": tags.sort("tag")}


LASTFM_TAGS = replace(
    LASTFM_2K,
    name="lastfm-tags",
    raw_name=LASTFM_2K.name,
    summary="The 11,946 tags of 1,892 Last.fm users, and the artists that they were given to.",
    features={"id": "The artist's number in the source", "tags": "Its tags, as they were typed"},
    side_tables={"tags": {"tag": "A tag, which perhaps no artist has"}},
    read=read,
    fingerprints={"train": "ed0a3105ee2c8c23", "tags": "9144cdb79fc89f32"},
    notes=(),
)
