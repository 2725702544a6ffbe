"""How a task reads files. A shared task's form adds its own files to the kind's tables."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.reader import Source, read_table
from seqbench.core.tables.table import Table
from seqbench.core.tables.writer import file_form, write_table


class Form:
    #: Further columns of the dataset that it checks predictions against.
    gold_columns: tuple[str, ...] = ()

    def gold(self, source: Source, layout: Layout) -> Table:
        return read_table(source, layout, "The gold")

    def predictions(self, source: Source, layout: Layout, gold: Table, run: str | None) -> Table:
        """A table with no `id` column is matched by line."""
        if run is not None:
            raise InputError("--run picks a run from a CheckThat! submission; this is not one.")
        return read_table(source, layout, "The prediction table")

    def check_output(self, target: str | Path) -> None:
        file_form(target)

    def write(self, predictions: pl.DataFrame, target: str | Path) -> None:
        write_table(predictions, target)


class ValuePerLine(Form):
    """Also takes a file of bare predictions, one a line, in the order of the gold."""

    def predictions(self, source: Source, layout: Layout, gold: Table, run: str | None) -> Table:
        return super().predictions(source, replace(layout, bare=layout.required[-1]), gold, run)
