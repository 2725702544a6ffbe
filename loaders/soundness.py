"""Checks on rows that no pinned fingerprint vouches for."""

from collections.abc import Iterator

import polars as pl

from seqbench.core.errors import InputError
from seqbench.loaders.loader import Loader, Splits

_NEVER_BLANK = ("id", "label", "item", "reference")


def leaves(column: pl.Series) -> Iterator[pl.Series]:
    """The plain values in a column of lists and structs."""
    if isinstance(column.dtype, pl.List):
        yield from leaves(column.explode())
    elif isinstance(column.dtype, pl.Struct):
        for field in column.struct.unnest():
            yield from leaves(field)
    else:
        yield column


def _flaw(column: pl.Series, texts: tuple[str, ...]) -> str | None:
    if column.name in _NEVER_BLANK and column.has_nulls():
        return "blank"
    if column.name in texts and column.dtype != pl.String:
        return "not text"
    numbers = (leaf for leaf in leaves(column) if leaf.dtype.is_float())
    return None if all(leaf.is_finite().all() for leaf in numbers) else "NaN or infinite"


def check_sound(loader: Loader, splits: Splits, origin: str) -> None:
    for split, rows in splits.items():
        for column in rows:
            if flaw := _flaw(column, ("id", *loader.audited)):
                raise InputError(
                    f"{origin} gives {split} rows whose {column.name} is {flaw}. Is a file damaged?"
                )
