"""Cells into scores and 0/1 labels, refusing what is blank or in doubt."""

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.benchmarks.matching import as_text
from seqbench.core.tables.table import Table

_TRUTH_VALUES = {"true": "1", "false": "0"}


def number(table: Table, name: str) -> pl.Expr:
    """The quick way, which leaves a null wherever a cell needs a closer look."""
    dtype = table.schema[name]
    column = pl.col(name) if dtype.is_numeric() or dtype == pl.Boolean else as_text(table, name)
    return column.cast(pl.Float64, strict=False)


def _spelled_numbers(table: Table, name: str) -> pl.Series:
    """Also reads decimal commas, the Unicode minus and True and False."""
    text = table.collect(as_text(table, name))[name].str.normalize("NFKC").str.to_lowercase()
    has_comma = text.str.contains(r"^\S?\d*,\d+(e\S?\d+)?$").fill_null(False)
    could_be_thousands = text.filter(has_comma).str.contains(r"^\D?[1-9]\d{0,2},\d{3}$").all()
    if could_be_thousands or text.str.contains(".", literal=True).any():
        table.refuse(
            has_comma,
            f"whose {name} has a comma that may mark decimals or thousands",
            "Write every number with a decimal point and no thousands separator.",
            name,
        )
    plain = text.replace(_TRUTH_VALUES).str.replace_many([",", "\u2212"], [".", "-"])
    return plain.cast(pl.Float64, strict=False)


def scores(table: Table, quick: pl.Series) -> Floats:
    values = (_spelled_numbers(table, quick.name) if quick.has_nulls() else quick).to_numpy()
    table.refuse(
        ~np.isfinite(values),
        "whose score is blank, NaN, infinite or not a number",
        "Give every row a finite number, such as 0.73 or 5e-05.",
        quick.name,
    )
    return values


def positives(table: Table, quick: pl.Series) -> Bools:
    values = (_spelled_numbers(table, quick.name) if quick.has_nulls() else quick).to_numpy()
    table.refuse(
        (values != 0) & (values != 1),
        "whose label is not 0 or 1",
        "Write 1 (or True) for a positive and 0 (or False) for a negative.",
        quick.name,
    )
    return np.asarray(values == 1)
