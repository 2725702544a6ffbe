"""Likes in several domains, as rows that ask about a user who is all but new to one of them.

The protocol is that of Fernández-Tobías et al. 2016. An item is named `domain:item`.
"""

import polars as pl

from seqbench.core.errors import InputError
from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.histories import as_catalogue, as_history, in_hash_order, items_in
from seqbench.loaders.splits import hashed, with_folds
lazy from seqbench.loaders.recs.fans import profile_distances

MOST_KNOWN, FEWEST_LIKES, FOLDS = 10, 15, 5
_FEWEST_USERS, _ITEMS_FOR_DIVERSITY = 2 * FOLDS, 30
FEATURES = {
    "id": "The user's number in the source",
    "fold": "From 0 to 4",
    "domain": "The target: the domain to list items of",
    "history": "The user's known likes there, each as `item`, `weight` and `liked`",
    "source": "All their likes in other domains, in the same form",
    "spare": "The rest of their first ten likes in the target: neither known nor asked for",
    "item": "Their other likes in the target",
    "known": "The length of `history`, from 0 to 10",
    "source_size": "The length of `source`, in bands",
    "source_diversity": "In which third of the users the mean distance within `source` lies",
}
SIDE_TABLES = {
    "items": {"item": "Its domain, a colon and its number in the source"},
    "others": {"history": "All the likes of a user who has no row"},
}


def domain_of(item: pl.Expr) -> pl.Expr:
    return item.str.split(":").list.first()


def whole_profile() -> pl.Expr:
    """All the likes of a row's user, with the target's in the order that makes them known."""
    return pl.concat_list(items_in(pl.col("history")), "spare", "item", items_in(pl.col("source")))


def directions(users: pl.DataFrame) -> pl.DataFrame:
    """From each user's `profile`, a row for each `domain` that they can be asked about."""
    likes = users.select("id", item="profile").explode("item")
    wanted = likes.group_by("id", domain=domain_of(pl.col("item"))).agg(wanted="item")
    return (
        users.join(wanted.filter(pl.col("wanted").list.len() >= FEWEST_LIKES), "id")
        .with_columns(source=pl.col("profile").list.set_difference("wanted"))
        .filter(pl.col("source").list.len() > 0)
        .sort("id", "domain")
    )


def asking(rows: pl.DataFrame, known: pl.Expr) -> pl.DataFrame:
    """Of the rows of `directions`. The answers are the same however many items are `known`."""
    wanted = pl.col("wanted").list
    return rows.with_columns(
        history=as_history(wanted.head(known)),
        source=as_history(pl.col("source").list.sort()),
        spare=wanted.slice(known, MOST_KNOWN - known),
        item=wanted.slice(MOST_KNOWN),
        known=known,
    )


def with_source_bands(rows: pl.DataFrame, profiles: pl.Series) -> pl.DataFrame:
    """Of the rows of `directions`. A source of one item has no diversity."""
    source = rows["source"].list.eval(pl.element().sort_by(hashed(pl.element())))
    size, distance = pl.col("source").list.len(), pl.col("distance")
    third = (distance.round(9).rank("min") - 1) * 3 // distance.count()
    return rows.with_columns(
        distance=profile_distances(profiles, source, _ITEMS_FOR_DIVERSITY)
    ).with_columns(
        source_size=(size >= 10)
        .add(size >= 30)
        .add(size >= 100)
        .replace_strict(dict(enumerate(("1-9", "10-29", "30-99", "over 99")))),
        source_diversity=third.over("domain").replace_strict(
            dict(enumerate(("1 narrow", "2 middling", "3 broad"))), default=None
        ),
    )


def cold_start_splits(likes: pl.DataFrame) -> Splits:
    """`likes` has `user` and `item`.

    A user gets one row, since the `source` of one direction holds the answers of the other.
    """
    users = (
        in_hash_order(likes, "user").group_by(id="user", maintain_order=True).agg(profile="item")
    )
    drawn = hashed(pl.format("direction/{}/{}", "id", "domain"))
    rows = directions(users).sort(drawn).unique("id", keep="first", maintain_order=True)
    if len(rows) < _FEWEST_USERS:
        raise InputError(
            f"A cold-start task needs {_FEWEST_USERS} users who like {FEWEST_LIKES} items in one "
            f"domain and something in another. There are {len(rows)}."
        )
    known = hashed("known/" + pl.col("id")).str.head(8).str.to_integer(base=16) % (MOST_KNOWN + 1)
    rows = asking(with_source_bands(rows, rows["profile"]), known)
    others = users.join(rows, "id", "anti", maintain_order="left")
    splits = {
        "test": with_folds(rows, "id", FOLDS).select(*FEATURES),
        "items": as_catalogue(likes.select("item").unique()),
        "others": others.select(history=as_history(pl.col("profile"))),
    }
    return {name: part for name, part in splits.items() if len(part)}
