"""MovieLens latest-small, in the edition of September 2018."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.recs.histories import ITEMS
from seqbench.loaders.recs.next_items import FEATURES, next_splits
lazy from seqbench.loaders.raw import RawFiles

_COPY = (
    "https://raw.githubusercontent.com/ysereda/Movie_Recommender/"
    "70b68ec78a498c18e9169932d1ab80998cd66cce/ml-latest-small.zip"
)


def read(raw: RawFiles) -> Splits:
    stars = pl.col("rating").cast(pl.Float64)
    log = raw.table("ratings.csv", "userId", "movieId", "rating", "timestamp").select(
        user="userId",
        item="movieId",
        weight=stars,
        liked=stars >= 4,
        time=pl.col("timestamp").cast(pl.Int64),
        context=pl.lit(None, pl.String),
        passed=pl.lit([], pl.List(pl.String)),
    )
    films = raw.table("movies.csv", "movieId").select(
        "title",
        item="movieId",
        genres=pl.col("genres").str.split("|").list.filter(pl.element() != "(no genres listed)"),
        year=pl.col("title").str.extract(r"\((\d{4})\)\s*$").cast(pl.Int64),
    )
    return next_splits(log, films)


MOVIELENS_LATEST = Loader(
    name="movielens-latest-small",
    version="1.0.0",
    summary="100,836 ratings of 9,742 films by 610 users, from 1996 to 2018.",
    homepage="https://grouplens.org/datasets/movielens/latest/",
    licence="GroupLens's terms: research with a citation, and no commercial use. It may be passed "
    "on under the same terms.",
    may_redistribute=True,
    citation="Harper and Konstan (2015). The MovieLens Datasets: History and Context. ACM TiiS.",
    downloads=(
        Download(_COPY, "5359cbec2e80eed2bf7f5169b2693f867c4826afe4d8cc4ab2be66ebbeee9de0"),
    ),
    features=FEATURES,
    side_tables={"items": {**ITEMS["items"], "year": "Of its release"}},
    read=read,
    fingerprints={
        "train": "842639141e0276e6",
        "dev": "3109f1a7eca8afb2",
        "test": "1131dc67e6ac0294",
        "items": "876f62bbbd6bef0e",
    },
    notes=(
        "All users are cut at the same two moments: `train` has the first 70% of the ratings, "
        "`dev` the next 10% and `test` the rest. A row of dev or test asks for one of up to eight "
        "evenly spread ratings of a user, among the films that someone rated before that period.",
        "`weight` is the stars, and four or more is liked. The next film is the answer whether or "
        "not it was liked.",
        "GroupLens advises against this edition for reported research results.",
    ),
)
