"""MovieLens 100K."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.recs.histories import FEATURES, ITEMS, history_splits
from seqbench.loaders.splits import hashed
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

_COPY = (
    "https://raw.githubusercontent.com/Parulshandilya/MovieRecommenderSystem/"
    "e69da31c49911b0a95cd88e59a0bf6ae8aa8eb12/"
)
_GENRES = (
    *("Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama"),
    *("Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller"),
    *("War", "Western"),
)


def read(raw: RawFiles) -> Splits:
    ratings = unquoted_tsv({"u.data": raw.read("u.data")}, ("user", "item", "stars", "time"))
    lines = raw.read("u.item").decode("latin-1").replace("|", "\t").encode()
    about = ("item", "title", "released", "on video", "url", "unknown")
    films = unquoted_tsv({"u.item": lines}, (*about, *_GENRES))
    genres = pl.concat_list(pl.when(pl.col(name) == "1").then(pl.lit(name)) for name in _GENRES)
    stars = pl.col("stars").cast(pl.Float64)
    # Many ratings share a second. An item's number would be a clue to their order; its hash is not.
    in_order = ratings.sort(
        pl.col("user", "time").cast(pl.Int64), hashed(pl.format("{}/{}", "user", "item"))
    )
    return history_splits(
        in_order.with_columns(weight=stars, liked=stars >= 4),
        films.select("item", "title", genres=genres.list.drop_nulls()),
    )


MOVIELENS_100K = Loader(
    name="movielens-100k",
    version="1.0.0",
    summary="100,000 ratings of 1,682 films by 943 users, from 1997 and 1998.",
    homepage="https://grouplens.org/datasets/movielens/100k/",
    licence="GroupLens's terms: research with a citation, and no commercial use.",
    may_redistribute=False,
    citation="Harper and Konstan (2015). The MovieLens Datasets: History and Context. ACM TiiS.",
    downloads=(
        Download(
            _COPY + "u.data", "06416e597f82b7342361e41163890c81036900f418ad91315590814211dca490"
        ),
        Download(
            _COPY + "ml-100k/u.item",
            "553841ebc7de3a0fd0d6b62a204ea30c1e651aacfb2814c7a6584ac52f2c5701",
        ),
    ),
    features=FEATURES,
    side_tables=ITEMS,
    read=read,
    fingerprints={
        "train": "d010c3d9aa330463",
        "dev": "730db0deb1510134",
        "test": "448e606c94b0374f",
        "items": "e94fc8a9fae284ba",
    },
    notes=(
        "Each user's ratings are cut by time: `train` asks for the seventh tenth, `dev` for the "
        "eighth and `test` for the last two. `weight` is the stars, and four or more is liked. A "
        "user who liked nothing in a stretch has no row for it.",
    ),
)
