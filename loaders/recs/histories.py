"""Users' interactions as rows that ask what each will like next."""

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.splits import hashed

#: The stretch of a user's interactions, in tenths, that each split asks for.
_WINDOWS = {"train": (6, 7), "dev": (7, 8), "test": (8, 10)}
FEATURES = {
    "id": "The split and the user",
    "user": "The user's number in the source",
    "history": "All that came before, oldest first: `item`, `weight` and whether it was `liked`",
    "item": "The liked items that came next",
    "activity": "The length of `history`, in bands",
}
ITEMS = {"items": {"item": "Its number in the source", "title": "Its name", "genres": "A list"}}


def in_hash_order(rows: pl.DataFrame, *before: str) -> pl.DataFrame:
    """Where `before` ties, an item's number would be a clue to the order; its hash is not."""
    return rows.sort(*before, hashed(pl.format("{}/{}", "user", "item")), maintain_order=True)


def as_history(items: pl.Expr) -> pl.Expr:
    """A list of items with no ratings, in the form of `history`."""
    return items.list.eval(pl.struct(item=pl.element(), weight=pl.lit(1.0), liked=pl.lit(True)))


def items_in(history: pl.Expr) -> pl.Expr:
    return history.list.eval(pl.element().struct["item"])


def banded(length: pl.Expr) -> pl.Expr:
    short, middling = (pl.lit(name) for name in ("0-29", "30-99"))
    band = pl.when(length < 30).then(short).when(length < 100).then(middling)
    return band.otherwise(pl.lit("over 99"))


def as_catalogue(items: pl.DataFrame) -> pl.DataFrame:
    """The catalogue's order breaks ties, so it must say nothing about the items."""
    return items.sort(hashed(pl.col("item")))


def history_splits(interactions: pl.DataFrame, items: pl.DataFrame) -> Splits:
    """`interactions` has `user`, `item`, `weight` and `liked`, with each user's in order."""
    by_user = interactions.group_by("user", maintain_order=True).agg(
        log=pl.struct("item", "weight", "liked")
    )
    log, entry = pl.col("log").list, pl.element().struct
    splits = {}
    for split, tenths in _WINDOWS.items():
        start, end = (log.len() * tenth // 10 for tenth in tenths)
        splits[split] = by_user.select(
            "user",
            id=f"{split}-" + pl.col("user"),
            history=log.head(start),
            item=log.slice(start, end - start).list.filter(entry["liked"]).list.eval(entry["item"]),
            activity=banded(start),
        ).filter(pl.col("history").list.len() > 0, pl.col("item").list.len() > 0)
    return splits | {"items": as_catalogue(items)}
