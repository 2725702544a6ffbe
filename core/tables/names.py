"""Cells that name people or accounts."""

import polars as pl

from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table


def whole_names(table: Table, column: str) -> pl.Series:
    """Refuses long ids that a spreadsheet rounded, since several people would then share one."""
    names = table.collect(as_text(table, column))[column].str.normalize("NFKC")
    table.refuse(
        names.str.contains(r"^\d[.,]\d+[eE]\+?\d+$").fill_null(False),
        f"whose {column} is a rounded number",
        "Export the ids again as text: as numbers they lose their last digits.",
        column,
    )
    return names
