"""Douban's books and music, rated by one pool of users."""

import polars as pl

from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.recs.cold_start import FEATURES, SIDE_TABLES, cold_start_splits
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv


def _likes(raw: RawFiles, domain: str) -> pl.DataFrame:
    name = f"douban_{domain}/ratings.dat"
    ratings = unquoted_tsv({name: raw.read(name)}, ("user", "item", "stars"))
    liked = ratings.filter(pl.col("stars").cast(pl.Float64) >= 4)
    return liked.select("user", item=f"{domain}:" + pl.col("item"))


def read(raw: RawFiles) -> Splits:
    return cold_start_splits(pl.concat(_likes(raw, domain) for domain in ("book", "music")))


DOUBAN = Loader(
    name="douban-book-music",
    version="1.0.0",
    summary="The books and records that Douban's users gave four stars or more.",
    homepage="https://github.com/fengzhu1/GA-DTCDR",
    licence="None is stated for the data. The authors ask for a citation.",
    may_redistribute=False,
    citation="Zhu, Chen, Wang, Liu and Zheng (2019). DTCDR: A Framework for Dual-Target "
    "Cross-Domain Recommendation. CIKM.",
    # Its two files have the same name, so they come in the repository's archive.
    downloads=(
        repository_archive("fengzhu1/GA-DTCDR", "11a1dc6fda5148c8b1ce412ed4e2f0c4f124e2d0"),
    ),
    features=FEATURES,
    side_tables=SIDE_TABLES,
    read=read,
    fingerprints={
        "test": "5512bcbcd5a855bf",
        "items": "6d1136ac4f461715",
        "others": "0258dbac162373a7",
    },
    notes=(
        "The source has no times, so a user's likes are in the order of a hash. A hash also picks "
        "each user's direction, and how many of their likes in the target are known.",
        "The authors rank one item among 99 sampled ones. Such scores are not comparable with "
        "those on the whole catalogue.",
    ),
)
