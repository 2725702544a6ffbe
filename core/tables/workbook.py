"""Excel workbooks."""

import re
from string import ascii_letters, digits

import fastexcel
import polars as pl

from seqbench.core.archives import zip_members
from seqbench.core.errors import InputError, listed
from seqbench.core.spool import Spool
from seqbench.core.tables.header import ROWS_LOOKED_AT, find_start, header_row
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.table import LINE, Table, tidied

MAX_SPARSE_CELLS = 5_000_000
_FILLED_CELL = r' r="[A-Za-z]+[0-9]+"[^>/]*>'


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


def _column_number(letters: str) -> int:
    return sum((int(letter, 36) - 9) * 26**at for at, letter in enumerate(reversed(letters)))


def _refuse_stray_cells(sheet: bytes, name: str) -> None:
    """A sheet is read into one rectangle, which a cell in a far corner blows up to 17 billion."""
    tags = pl.Series([sheet.decode(errors="replace")]).str.extract_all(_FILLED_CELL).explode()
    places = tags.drop_nulls().str.split_exact('"', 1).struct[1]
    rows = max(places.str.strip_chars_start(ascii_letters).cast(pl.Float64).top_k(1), default=0)
    letters = places.str.strip_chars_end(digits).str.head(9).unique()
    columns = max(map(_column_number, letters), default=0)
    if rows * columns > max(MAX_SPARSE_CELLS, 100 * len(tags)):
        raise InputError(
            f"{name} has a sheet of {rows:,.0f} rows and {columns:,.0f} columns that is nearly "
            "empty. Clear the cells that lie far from the table."
        )


def _overstates_texts(shared: bytes) -> bool:
    """Room is set aside for as many as are declared, which can end the process."""
    declared = re.search(rb"uniqueCount\s*=\s*.([0-9]+)", shared)
    return declared is not None and float(declared[1]) > max(len(shared), MAX_SPARSE_CELLS)


def read_workbook(spool: Spool, layout: Layout) -> Table:
    parts = zip_members(spool.path, spool.name)
    if "xl/workbook.xml" not in parts:
        raise InputError(f"{spool.name} is a zip archive. This task takes one table: unpack it.")
    damaged = InputError(f"{spool.name} is a damaged workbook. Save it again.")
    for part in parts:
        if "worksheets/" in part:
            _refuse_stray_cells(parts[part](), spool.name)
        elif "sharedstrings" in part.lower() and _overstates_texts(parts[part]()):
            raise damaged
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
