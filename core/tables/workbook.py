"""Excel workbooks."""

import fastexcel
import polars as pl

from seqbench.core.archives import zip_members
from seqbench.core.errors import InputError, listed
from seqbench.core.spool import Spool
from seqbench.core.tables.header import ROWS_LOOKED_AT, find_start, header_row
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.table import LINE, Table, tidied


def _cells(book: fastexcel.ExcelReader, sheet: str) -> pl.DataFrame:
    text, numbers = (
        book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=dtype).to_polars()
        for dtype in ("string", "float")
    )
    # As text, a number is cut to nine decimals, which would tie small scores.
    return text.with_columns(
        pl.when(
            (numbers[name] % 1 != 0)
            & text[name].str.contains(r"^-?\d+(\.\d{1,9})?$")
            & (text[name].cast(pl.Float64, strict=False) != numbers[name])
        )
        .then(numbers[name].cast(pl.String))
        .otherwise(text[name])
        .alias(name)
        for name in text.columns
    )


def read_workbook(spool: Spool, layout: Layout) -> Table:
    if "xl/workbook.xml" not in zip_members(spool.path, spool.name):
        raise InputError(f"{spool.name} is a zip archive. This task takes one table: unpack it.")
    damaged = InputError(f"{spool.name} is a damaged workbook. Save it again.")
    try:
        book = fastexcel.read_excel(spool.path.read_bytes())
        sheets = {name: _cells(book, name) for name in book.sheet_names}
    except fastexcel.FastExcelError as error:
        raise damaged from error
    if not sheets:
        raise damaged
    grids = {
        name: cells.head(ROWS_LOOKED_AT).fill_null("").rows() for name, cells in sheets.items()
    }
    merits = {name: (header_row(grid, layout)[0], bool(grid)) for name, grid in grids.items()}
    best = [name for name in merits if merits[name] == max(merits.values())]
    if len(best) > 1 and grids[best[0]]:
        raise InputError(
            f"{spool.name} has several sheets that could hold the table: {listed(best)}. "
            "Save the one that you mean as a file of its own."
        )
    start, cells = find_start(grids[best[0]], layout, spool.name), sheets[best[0]]
    wanted = {name: cells.columns[at] for name, at in start.places.items()}
    rows = cells.lazy().with_row_index(LINE, 1).slice(start.row).select(LINE, **wanted)
    return Table(spool.name, tidied(rows, layout.nested), "row")
