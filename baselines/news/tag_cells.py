"""Users' cells that hold tags."""

import ast
import json
from contextlib import suppress

import polars as pl

from seqbench.core.tables.layout import Column
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table

TAGS = Column("tags", ("tags", "(author_)?keywords", "labels"), required=False)
_LONGEST_LIST = 100_000


def _in_brackets(cell: str) -> list[str] | None:
    """As JSON, or as Python prints a list."""
    for parse in (json.loads, ast.literal_eval) if len(cell) < _LONGEST_LIST else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [str(tag) for tag in parse(cell) if tag is not None]
    return None


def tidy(tags: pl.Expr) -> pl.Expr:
    """Without what an editor cannot see: odd spaces, and accents apart from their letters."""
    return tags.str.replace_all(r"\r\n|\s", " ").str.strip_chars().str.normalize("NFC")


def tidy_lists(lists: pl.Expr) -> pl.Expr:
    return lists.list.eval(tidy(pl.element()).replace("", None).drop_nulls()).fill_null([])


def tag_lists(table: Table, separator: str | None = None) -> pl.Expr:
    """The column `tags` as lists. By default, `|`, `;` or `,` parts a text, whichever is usual."""
    if table.schema["tags"].is_nested():
        return tidy_lists(pl.col("tags").cast(pl.List(pl.String)))
    cells = as_text(table, "tags")
    if not separator:
        # A stray bar inside one tag must not decide how all the others are read.
        shares = table.collect(
            *(cells.str.contains(mark, literal=True).sum().alias(mark) for mark in "|;,")
        ).row(0, named=True)
        separator = next(mark for mark in shares if shares[mark] * 4 >= max(shares.values()))
    bracketed = cells.str.extract(r"(?s)^(\[.*\])$").map_elements(_in_brackets, pl.List(pl.String))
    return tidy_lists(bracketed.fill_null(cells.str.split(separator)))
