"""Finds where the data starts in the first rows of a sheet or text file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.tables.layout import Layout, Places, find_columns, named_places

type Grid = Sequence[Sequence[str]]

ROWS_LOOKED_AT = 200
_MOST_ROWS_ABOVE_HEADER = 50
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?|nan|-?inf|true|false", re.IGNORECASE)
_DATA = re.compile(rf"{_NUMBER.pattern}|(?!skip_2).*\d.*", re.IGNORECASE)


@dataclass(frozen=True)
class Start:
    #: The index of the first row of data.
    row: int
    places: Places
    width: int


def filled_width(row: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def usual_width(grid: Grid) -> int:
    widths = Counter(width for row in grid if (width := filled_width(row)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def header_row(grid: Grid, layout: Layout) -> tuple[int, int]:
    """How many wanted columns the likeliest header names, and which row it is."""
    fewest_cells = min(2, usual_width(grid))  # a title such as "Predictions" is no header
    named = [
        len(named_places(row, layout)) if filled_width(row) >= fewest_cells else 0
        for row in grid[:_MOST_ROWS_ABOVE_HEADER]
    ]
    most = max(named, default=0)
    if most == 1:
        # One known word may as well be a label such as "class", unless it tops the table.
        top = next(at for at, row in enumerate(grid) if filled_width(row) >= usual_width(grid))
        tops = top < len(named) and named[top] and not any(map(_DATA.fullmatch, grid[top]))
        return (1, top) if tops else (0, 0)
    return most, named.index(most) if most else 0


def find_start(grid: Grid, layout: Layout, source: str) -> Start:
    width = usual_width(grid)
    if not width:
        needs = f" It needs the columns {listed(layout.required)}." if layout.required else ""
        raise InputError(f"{source} is empty.{needs}")
    named, at = header_row(grid, layout)
    if not named:
        return _start_without_header(grid, width, layout, source)
    header = list(grid[at][: filled_width(grid[at])])
    places = find_columns(header, layout, source)
    if "id" in places and "id" not in named_places(header, layout):
        ids = [row[places["id"]] for row in grid[at + 1 :] if filled_width(row)]
        if any(ids == [str(n) for n in range(first, first + len(ids))] for first in (0, 1)):
            raise InputError(
                f"{source} has no id column, and its first column only counts the rows. Add the "
                "ids, or name that column 'id' if they are the ids."
            )
    return Start(at + 1, places, len(header))


def fitting_order(rows: Grid, layout: Layout) -> tuple[str, ...]:
    """The layout's order of columns that these rows can have without a header, if any."""
    for order in layout.orders:
        fillers = [(at, entry) for at, entry in enumerate(order) if entry.startswith("(")]
        if len(order) == usual_width(rows) and all(
            re.fullmatch(filler, row[at]) for at, filler in fillers for row in rows if row[at:]
        ):
            return order
    return ()


def _start_without_header(grid: Grid, width: int, layout: Layout, source: str) -> Start:
    first = next(at for at, row in enumerate(grid) if filled_width(row) >= min(2, width))
    rows = [[cell.strip() for cell in row] for row in grid[first:] if filled_width(row)]
    if width == 1 and layout.bare:
        return Start(first, {layout.bare: 0}, 1)
    if order := fitting_order(rows, layout):
        places = {name: at for at, name in enumerate(order) if not name.startswith("(")}
        if layout.wary:
            _refuse_doubtful_top(grid[:first], rows, places, layout, source)
        return Start(first, places, width)
    wanted = layout.required or [column.name for column in layout.columns]
    raise InputError(
        f"{source} has no header with the columns {listed(wanted)}, and its rows have "
        f"{width} field{'s' * (width > 1)}, as in {listed(rows[0], 6)}. Add that header."
    )


def _refuse_doubtful_top(
    above: Grid, rows: Grid, places: Places, layout: Layout, source: str
) -> None:
    top, *rest = rows
    looks_like_data = any(
        _NUMBER.fullmatch(top[at])
        or (name == "id" and any(map(str.isdigit, top[at])))
        or any(row[at : at + 1] == top[at : at + 1] for row in rest)
        for name, at in places.items()
        if at < len(top)
    )
    titles = [row[0] for row in above if filled_width(row)]
    if titles or not looks_like_data:
        raise InputError(
            f"{source} has no header that seqbench knows, and its first row, "
            f"{quoted(titles[0]) if titles else listed(top, 6)}, may or may not be data. "
            f"Give it a header with the columns {listed(layout.required)}."
        )
