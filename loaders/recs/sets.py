"""Documents with sets of items, as rows that each hide one item (Galke et al. 2018)."""

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.histories import as_catalogue, as_history
from seqbench.loaders.splits import hashed

FEATURES = {
    "id": "The document's, in the source",
    "time": "Its year, or its time in seconds since 1970",
    "title": "Its title",
    "history": "The items of its set but one, each as `item`, `weight` and `liked`",
    "item": "The one that is hidden",
    "known": "The length of `history`, in bands",
}
ITEMS = {"items": {"item": "Its name in the source", "title": "Its words", "year": "If it has one"}}


def _frequent(pairs: pl.DataFrame, least: int) -> pl.Expr:
    """Whether an item is in `least` of the documents of `pairs`."""
    return pl.col("item").is_in(pairs.filter(pl.len().over("item") >= least)["item"].implode())


def _hiding_one(pairs: pl.DataFrame, may_hide: pl.Expr) -> pl.DataFrame:
    size = pl.col("history").list.len()
    return (
        pairs.filter(may_hide.sum().over("id") >= 2)
        .sort("id", ~may_hide, hashed(pl.format("{}/{}", "id", "item")))
        .group_by("id", maintain_order=True)
        .agg(
            pl.col("time", "title").first(),
            history=pl.col("item").slice(1).sort(),
            item=pl.col("item").head(1),
        )
        .with_columns(
            history=as_history(pl.col("history")),
            known=pl.when(size < 3)
            .then(size.cast(pl.String))
            .when(size < 6)
            .then(pl.lit("3-5"))
            .otherwise(pl.lit("over 5")),
        )
    )


def set_splits(documents: Splits, items: pl.DataFrame, least: int = 1) -> Splits:
    """Each of train, dev and test has `id`, `time`, `title` and a list of `item`.

    An item is pruned unless `least` documents before the test period have it. Only an item that
    passes this bar before a document's own period is hidden, and the document needs two such.
    """
    pairs = {
        split: rows.select("id", "time", "title", pl.col("item").list.unique())
        .filter(pl.col("item").list.len() >= 2)
        .explode("item")
        for split, rows in documents.items()
    }
    is_kept = _frequent(pl.concat([pairs["train"], pairs["dev"]]), least)
    splits = {
        split: _hiding_one(
            rows.filter(is_kept), _frequent(pairs["train"], least) if split == "dev" else is_kept
        )
        for split, rows in pairs.items()
    }
    return splits | {"items": as_catalogue(items.filter(is_kept))}
