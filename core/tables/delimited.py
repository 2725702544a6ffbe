"""Text tables: finds the separator and the header, then scans every cell as text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.spool import Spool, not_text
from seqbench.core.tables.header import (
    ROWS_LOOKED_AT,
    find_start,
    fitting_order,
    header_row,
    usual_width,
)
from seqbench.core.tables.layout import Layout, named_places
from seqbench.core.tables.quoting import wraps_cells
from seqbench.core.tables.table import LINE, SURPLUS, Table, tidied

MAX_COLUMNS = 10_000
_SPACES = " "
_SEPARATORS = ("\t", ";", ",", "|", _SPACES)


@dataclass(frozen=True)
class _Reading:
    """The first rows of a file as one separator splits them."""

    separator: str
    quoted: bool
    grid: list[list[str]]
    #: How many lines lie above each row, and above the end.
    offsets: list[int]


def _split(lines: list[str], separator: str, quoted: bool) -> _Reading:
    if separator == _SPACES:
        grid = [[cell.strip('"') for cell in line.split()] for line in lines]
        return _Reading(separator, False, grid, list(range(len(grid) + 1)))
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    reading = _Reading(separator, quoted, [], [0])
    with suppress(csv.Error):
        for row in reader:
            reading.grid.append(row)
            reading.offsets.append(reader.line_num)
    return reading


def _read_as(spool: Spool, lines: list[str], separator: str) -> _Reading:
    if separator != "\t":
        return _split(lines, separator, quoted=True)
    plain = _split(lines, "\t", quoted=False)
    widths = Counter(len(row) for row in plain.grid if row)
    is_quoted = wraps_cells(spool, max(widths, key=widths.__getitem__, default=0))
    return _split(lines, "\t", quoted=True) if is_quoted else plain


def _evenness(reading: _Reading) -> float:
    widths = [len(row) for row in reading.grid if "".join(row).strip()]
    return max(map(widths.count, set(widths)), default=0) / max(1, len(widths))


def _is_one_column(reading: _Reading, layout: Layout) -> bool:
    """Whether a lone header says so, whatever marks the cells below it hold."""
    top = next((row for row in reading.grid if row), [])
    return len(top) == 1 and len(layout.required) < 2 and bool(named_places(top, layout))


def _merit(reading: _Reading, layout: Layout) -> tuple[bool, ...] | None:
    """How likely the separator is the right one. None if it is not a separator at all."""
    named, at = header_row(reading.grid, layout)
    is_even, is_spaced = _evenness(reading) > 0.9, reading.separator == _SPACES
    # Spaces also occur in titles and labels, so they must split every row alike.
    if is_spaced and (not is_even or (layout.bare and named < 2)):
        return None
    if named < 2 and (usual_width(reading.grid[at:]) < 2 or _is_one_column(reading, layout)):
        return None
    # A filler in its place, such as TREC's Q0, is as good as a header.
    has_filler = any(entry.startswith("(") for entry in fitting_order(reading.grid, layout))
    return named > 1 or has_filler, not is_spaced, is_even


def _best_reading(spool: Spool, lines: list[str], layout: Layout) -> _Reading:
    text = "".join(lines)
    readings = [_read_as(spool, lines, separator) for separator in _SEPARATORS if separator in text]
    too_wide = {r.separator for r in readings if max(map(len, r.grid), default=0) > MAX_COLUMNS}
    merits = [(m, r) for r in readings if r.separator not in too_wide and (m := _merit(r, layout))]
    best = max(merits, key=lambda pair: pair[0], default=None)
    # Where another separator finds the header, the many marks are only in a cell.
    if too_wide - {_SPACES} and not (best and best[0][0]):
        raise InputError(f"{spool.name} has over {MAX_COLUMNS:,} columns, which is the limit.")
    return best[1] if best else _read_as(spool, lines, "\t")


def _why_unreadable(spool: Spool, reading: _Reading) -> InputError | None:
    open_quote = None
    with spool.path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                line.decode()
            except UnicodeDecodeError:
                return not_text(f"{spool.name}, line {number},")
            if reading.quoted and open_quote is None and line.count(b'"') % 2:
                open_quote = number
    if open_quote is None:
        return None
    return InputError(
        f"{spool.name} has a double quote that is not closed, first on line {open_quote}. "
        "Put quotes round the whole value and double those inside it."
    )


def scan_delimited(spool: Spool, head: str, layout: Layout) -> Table:
    lines = list(islice(io.StringIO(head, newline="\n"), ROWS_LOOKED_AT))
    reading = _best_reading(spool, lines, layout)
    if _has_unnamed_row_names(reading):
        reading.grid[0].insert(0, "")
    start = find_start(reading.grid, layout, spool.name)
    skipped = reading.offsets[start.row]
    fields = [f"field_{at}" for at in range(start.width + 1)]
    if reading.separator == _SPACES:
        line = pl.col("line").str.strip_chars().str.replace_all(r"\s{2,}|[^\S ]", " ")
        if '"' in head:
            line = line.str.replace_all('"', "", literal=True)
        cells = line.str.split_exact(" ", start.width).struct.unnest()
        rows = pl.scan_lines(spool.path, glob=False).slice(skipped).select(cells)
    else:
        rows = pl.scan_csv(
            spool.path,
            glob=False,
            has_header=False,
            skip_lines=skipped,
            separator=reading.separator,
            quote_char='"' if reading.quoted else None,
            schema=dict.fromkeys(fields, pl.String),
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
        )
    wanted = {name: fields[at] for name, at in start.places.items()} | {SURPLUS: fields[-1]}
    rows = rows.with_row_index(LINE, skipped + 1).select(LINE, **wanted)
    explain = partial(_why_unreadable, spool, reading)
    return Table(spool.name, tidied(rows, layout.nested), explain=explain)


def _has_unnamed_row_names(reading: _Reading) -> bool:
    """R's write.table numbers the rows and gives that column no header."""
    header, *rows = reading.grid or [[]]
    return (
        len(rows) > 1
        and all(len(row) == len(header) + 1 for row in rows)
        and all(row[0] == str(number) for number, row in enumerate(rows, 1))
        # Under "id,score", the rows 1,0,25 and 2,0,75 hold decimal commas instead.
        and not (
            reading.separator == ","
            and all(re.fullmatch(r"-?\d+,\d+", ",".join(row[-2:])) for row in rows)
        )
    )
