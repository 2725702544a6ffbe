"""Pairs each gold row with its prediction by id, or says which ids stand in the way.

Ids are compared as 64-bit hashes, so that 30 million of them need no more memory than numbers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Ints, run_starts
from seqbench.core.errors import InputError, counted
from seqbench.core.tables.table import Table

KEY = "_key"


def as_text(table: Table, name: str) -> pl.Expr:
    """A column as a text file would hold it: 7.0 from a typed table is `7`."""
    column, dtype = pl.col(name), table.schema[name]
    if dtype.is_nested() or dtype == pl.Object:
        raise InputError(f"{table.name} has {dtype} values in its {name} column; it needs text.")
    text = column.fill_nan(None).cast(pl.String) if dtype.is_float() else column.cast(pl.String)
    return text.str.strip_suffix(".0") if dtype.is_float() else text


def key_of(table: Table, columns: tuple[str, ...], seed: int = 0) -> pl.Expr:
    texts = [as_text(table, name) for name in columns]
    text = texts[0] if len(texts) == 1 else pl.concat_str(texts, separator="\0")
    return pl.when(text.is_not_null()).then(text.hash(seed)).alias(KEY)


def _sort_order(keys: Ints) -> Ints:
    """As `argsort`, but faster: sorts the keys' high bits with the row number in the low ones."""
    bits = np.uint64(len(keys).bit_length())
    packed = keys >> bits
    packed <<= bits
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    order = (packed & np.uint64((1 << int(bits)) - 1)).astype(np.uint32)
    packed >>= bits
    close = np.flatnonzero(packed[1:] == packed[:-1])
    close = np.union1d(close, close + 1) if len(close) else close
    order[close] = order[close][np.argsort(keys[order[close]], kind="stable")]
    return order


@dataclass
class Keyed:
    """A table with the hash of each row's id."""

    table: Table
    columns: tuple[str, ...]
    keys: Ints

    @classmethod
    def of(cls, table: Table, columns: tuple[str, ...], keys: pl.Series) -> Keyed:
        if keys.has_nulls():
            table.refuse(keys.is_null(), f"with no {' or '.join(columns)}", "Fill it in.", *columns)
        return cls(table, columns, keys.to_numpy())

    def rekeyed(self, columns: tuple[str, ...], seed: int = 0) -> Keyed:
        return self.of(
            self.table, columns, self.table.collect(key_of(self.table, columns, seed))[KEY]
        )

    @cached_property
    def order(self) -> Ints:
        return _sort_order(self.keys)

    def repeats(self) -> Ints:
        """The rows whose key an earlier row has."""
        return np.sort(self.order[~run_starts(self.keys[self.order])])

    def lacking_from(self, other: Keyed) -> Ints:
        own, theirs = self.keys[self.order], other.keys[other.order]
        nearest = theirs[np.searchsorted(theirs, own).clip(max=len(theirs) - 1)]
        return np.sort(self.order[nearest != own])


def match(gold: Keyed, predicted: Keyed, advice: str = "") -> Ints | slice:
    """For each gold row, the row of its prediction."""
    if len(gold.repeats()):
        # Two different ids can share a hash, but hardly under two seeds.
        gold, predicted = (side.rekeyed(side.columns, seed=1) for side in (gold, predicted))
        if len(repeats := gold.repeats()):
            raise InputError(
                gold.table.problem(repeats, "with a repeated id", *gold.columns)
                + "\nEach id must stand once in the gold. In a ranking task it may stand once in "
                "each group, if the predictions have a group column too."
            )
    if np.array_equal(gold.keys, predicted.keys):
        return slice(None)
    if len(gold.keys) == len(predicted.keys):
        rows = np.empty_like(gold.order)
        rows[gold.order] = predicted.order
        if np.array_equal(gold.keys, predicted.keys[rows]):
            return rows
    raise InputError(_mismatch(gold, predicted) + advice)


def _mismatch(gold: Keyed, predicted: Keyed) -> str:
    missing = gold.lacking_from(predicted)
    problems = [
        side.table.problem(rows, what, *side.columns)
        for side, rows, what in (
            (gold, missing, f"whose id is missing from {predicted.table.name}"),
            (predicted, predicted.lacking_from(gold), "with an extra id, which the gold lacks"),
            (predicted, predicted.repeats(), "with a repeated id"),
        )
        if len(rows)
    ]
    advice = f"Give exactly one prediction for each of the gold's {counted(len(gold.keys), 'id')}."
    if len(missing) == len(gold.keys):
        advice += " No id matches: check the task and the split."
    return "\n".join([*problems, advice + " Ids are text, so 007 and 7 differ."])
