"""Which columns a reader wants, and how they are found in a header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from seqbench.core.errors import InputError, listed, quoted

type Places = dict[str, int]

_INDEX_NAMES = ("", "unnamed_0", "index", "index_level_0")


@dataclass(frozen=True)
class Column:
    name: str
    #: Patterns for the header in snake case, the surest first. By default, `name` itself.
    spellings: tuple[str, ...] = ()
    required: bool = True
    #: Whether the only other column of a table may be taken for this one, under any name.
    takes_leftover: bool = False
    #: The type of a nested column, which text files hold as JSON.
    nested: pl.DataType | None = None


@dataclass(frozen=True)
class Layout:
    columns: tuple[Column, ...]
    #: The columns of a file with no header. An entry in brackets is a pattern for a filler.
    orders: tuple[tuple[str, ...], ...] = ()
    #: The column that a file of bare values, one a line, holds.
    bare: str | None = None
    #: Whether a first row that may be a header is refused; nothing else would notice it in gold.
    wary: bool = False
    #: The column of the numbers, where JSON maps each id to its items and each item to a number.
    by_item: str | None = None
    #: Further columns, as wanted name to name in the header.
    also: dict[str, str] = field(default_factory=dict)

    @property
    def required(self) -> list[str]:
        return [column.name for column in self.columns if column.required]

    @property
    def nested(self) -> dict[str, pl.DataType]:
        return {column.name: column.nested for column in self.columns if column.nested is not None}


def snake_case(name: str) -> str:
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", unicodedata.normalize("NFKC", name[:200]))
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def named_places(header: Sequence[str], layout: Layout) -> dict[str, list[int]]:
    """For each column, the cells that spell it in the surest way that any does."""
    free = dict(enumerate(map(snake_case, header)))
    found: dict[str, list[int]] = {}
    for sureness in range(max(len(column.spellings) or 1 for column in layout.columns)):
        for column in layout.columns:
            spellings = (column.spellings or (column.name,))[sureness : sureness + 1]
            if spellings and column.name not in found:
                places = [at for at, name in free.items() if re.fullmatch(spellings[0], name)]
                if places:
                    found[column.name], taken = places, set(places)
                    free = {at: name for at, name in free.items() if at not in taken}
    return found


def find_columns(header: Sequence[str], layout: Layout, source: str) -> Places:
    """Where each column is, or an error that says what the header lacks."""
    found = named_places(header, layout)
    for name, rivals in found.items():
        if len(rivals) > 1:
            raise InputError(
                f"{source} has several columns that could be {quoted(name)}: "
                f"{listed(header[at] for at in rivals)}. Keep one, and name it {quoted(name)}."
            )
    places = {name: at for name, (at,) in found.items()}
    if layout.bare and len(header) == 1 and layout.bare in places:
        return places
    names = [snake_case(cell) for cell in header]
    unused = [at for at in range(len(header)) if at not in places.values()]
    if "id" in layout.required and "id" not in places and names and names[0] in _INDEX_NAMES:
        places["id"] = 0  # the index of pandas, or the row names of R
    leftover = [at for at in unused if names[at] not in _INDEX_NAMES]
    missing = [column for column in layout.columns if column.required and column.name not in places]
    if len(missing) == len(leftover) == 1 and missing[0].takes_leftover:
        places[missing.pop().name] = leftover[0]
    if missing:
        raise InputError(
            f"{source} has no column named {' or '.join(quoted(c.name) for c in missing)}. Its "
            f"columns are {listed(header)}; it needs {listed(layout.required)}."
        )
    for wanted, name in layout.also.items():
        if snake_case(name) in names:
            places[wanted] = names.index(snake_case(name))
    return places
