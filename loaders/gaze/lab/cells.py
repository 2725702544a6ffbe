"""Cells of a lab's tables as numbers and names."""

from collections.abc import Iterable

import polars as pl

from seqbench.core.tables.numbers import as_text, number, spelled_numbers
from seqbench.core.tables.table import LINE, SURPLUS, Table

#: Past any clock's nanoseconds, and small enough that no sum or square overflows.
LARGEST = 1e30
#: How Data Viewer, R, pandas and Excel write a missing value.
_MISSING = r"(?i)^(\.|n/?a|nan|null|none|#n/a)$"


class Cells:
    """A table that is read once, and still points at its own lines."""

    def __init__(self, table: Table) -> None:
        rows = table.collect(pl.exclude(SURPLUS))
        self.table = Table(table.name, rows.lazy(), table.place)
        self.columns, self.height = set(rows.columns) - {LINE}, len(rows)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def text(self, name: str) -> pl.Series:
        return self.table.collect(as_text(self.table, name))[name]

    def numbers(self, name: str) -> pl.Series:
        """Null where a value is missing. Anything else that is no number is refused."""
        values = self.table.collect(number(self.table, name))[name]
        if values.has_nulls() and self.table.schema[name] == pl.String:
            cell = pl.col(name)
            known = self.table.with_columns(pl.when(~cell.str.contains(_MISSING)).then(cell))
            is_filled = known.collect(cell.is_not_null())[name]
            if (values.is_null() & is_filled).any():
                values = spelled_numbers(known, name)
                self.refuse(values.is_null() & is_filled, f"whose {name} is no number", name)
        if self.table.schema[name] == pl.String:
            self.table.refuse(
                _may_be_thousands(self.text(name)).fill_null(False),
                f"whose {name} has a point that may mark decimals or thousands",
                "Save the numbers with no thousands separator, or all with their decimals.",
                name,
            )
        values = values.fill_nan(None)
        self.refuse(values.abs() >= LARGEST, f"whose {name} is infinite or far too large", name)
        return values

    def frame(self, texts: Iterable[str], numbers: Iterable[str]) -> pl.DataFrame:
        """Those of the columns that the table has."""
        return pl.DataFrame(
            [self.text(name) for name in texts if name in self]
            + [self.numbers(name) for name in numbers if name in self]
        )

    def refuse(self, bad: pl.Series, what: str, *shown: str) -> None:
        self.table.refuse(bad.fill_null(False), what, "Mend or remove those rows.", *shown)


def key(column: str) -> pl.Expr:
    """A name for matching: saving and pasting change case, zeros, accents and spaces."""
    name = pl.col(column).str.normalize("NFKC").str.to_lowercase()
    name = name.str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars()
    return name.str.replace(r"^0*(\d+?)([.,]0+)?$", "$1")


def _may_be_thousands(text: pl.Series) -> pl.Series:
    """The cells such as 1.150, where those are all the points in a column that also has 310."""
    has_point = text.str.contains(".", literal=True)
    is_grouped = text.filter(has_point).str.contains(r"^-?[1-9]\d{0,2}\.\d{3}$")
    is_doubtful = is_grouped.any() and is_grouped.all()
    return has_point & (is_doubtful and text.str.contains(r"^-?[1-9]\d{0,2}$").any())
