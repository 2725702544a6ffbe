"""Splits and folds by a stable hash, the same on every machine."""

import hashlib
from collections.abc import Iterable

import polars as pl

#: What others call our three splits.
SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}
# Enough to tell 100,000 rows apart. Ids are most of a predictions file.
_ID_DIGITS = 10


def stable_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def stable_hashes(texts: Iterable[str]) -> pl.Series:
    return pl.Series(map(stable_hash, texts), dtype=pl.String)


def hashed(text: pl.Expr) -> pl.Expr:
    return text.map_batches(stable_hashes, pl.String)


def hashed_ids(places: Iterable[str]) -> pl.Series:
    return stable_hashes(places).str.head(_ID_DIGITS).rename("id")


def in_hash_order(groups: Iterable[object]) -> list[str]:
    return sorted({str(group) for group in groups}, key=stable_hash)


def with_folds(rows: pl.DataFrame, group: str, folds: int) -> pl.DataFrame:
    """Deals whole groups into a `fold` column, so that the folds hold equally many."""
    fold_of = {name: at % folds for at, name in enumerate(in_hash_order(rows[group]))}
    return rows.with_columns(fold=pl.col(group).cast(pl.String).replace_strict(fold_of))


def hold_out(rows: pl.DataFrame, group: str, share: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rest, and the rows of `share` of the groups (one at least)."""
    names = in_hash_order(rows[group])
    held = pl.col(group).cast(pl.String).is_in(names[: max(1, round(share * len(names)))])
    return rows.filter(~held), rows.filter(held)
