"""A user's table after its columns were found: lazy, and able to point at its own lines."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.core.errors import EXAMPLES_SHOWN, InputError, counted, quoted

LINE = "_line"
FILE = "_file"
#: What a row holds to the right of its last column.
SURPLUS = "_surplus"
#: Polars panics on some bad input, and a panic is no `Exception`.
POLARS_ERRORS = (pl.exceptions.PolarsError, pl.exceptions.PanicException)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


@dataclass(frozen=True)
class Table:
    name: str
    #: The wanted columns, with blank cells as nulls and without blank rows, and `LINE`.
    rows: pl.LazyFrame
    #: What `LINE` counts.
    place: str = "line"
    #: Names the cause when Polars cannot parse the file. It also keeps a spooled copy alive.
    explain: Callable[[], InputError | None] = lambda: None

    @cached_property
    def schema(self) -> pl.Schema:
        with self._reading():
            return self.rows.collect_schema()

    def with_columns(self, *columns: pl.Expr) -> Table:
        return replace(self, rows=self.rows.with_columns(columns))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """The file is parsed only now, and its cells may not suit what is asked of them."""
        try:
            yield
        except POLARS_ERRORS as error:
            unread = InputError(f"{self.name} cannot be read: {first_line(error)}")
            raise self.explain() or unread from error

    def read(self, *columns: pl.Expr | str) -> pl.DataFrame:
        """`collect`, without its checks."""
        with self._reading():
            return self.rows.select(columns).collect()

    def collect(self, *columns: pl.Expr | str) -> pl.DataFrame:
        surplus = [pl.col(SURPLUS).is_not_null()] if SURPLUS in self.schema else []
        frame = self.read(*columns, *surplus)
        if frame.is_empty():
            raise InputError(f"{self.name} is empty: it has no rows of data.")
        if surplus:
            self.refuse(
                frame[SURPLUS],
                "with more fields than the header",
                "Put quotes round values that hold the separator, and write decimals with a point.",
                SURPLUS,
            )
        return frame.drop(SURPLUS, strict=False)

    def problem(
        self,
        rows: npt.NDArray[np.integer],
        what: str,
        *shown: str,
        remarks: Sequence[str] = (),
    ) -> str:
        """Counts `rows`, and quotes the `shown` columns of the first few."""
        first = pl.col("_row").is_in(rows[:EXAMPLES_SHOWN].tolist())
        with self._reading():
            examples = self.rows.with_row_index("_row").filter(first).collect().sort("_row")
        lines = [f"{self.name} has {counted(len(rows), 'row')} {what}:"]
        for at, row in enumerate(examples.iter_rows(named=True)):
            where = f"{row[FILE]}, " if FILE in row else ""
            cells = ", ".join(
                f"{name.strip('_')} {quoted(row[name])}"
                for name in dict.fromkeys(["id", *shown])
                if name in row
            )
            remark = f" ({remarks[at]})" if at < len(remarks) else ""
            lines.append(f"  {where}{self.place} {row[LINE]}: {cells}{remark}")
        if len(rows) > EXAMPLES_SHOWN:
            lines.append(f"  and {len(rows) - EXAMPLES_SHOWN:,} more")
        return "\n".join(lines)

    def refuse(
        self, bad: pl.Series | npt.NDArray[np.bool_], what: str, mend: str, *shown: str
    ) -> None:
        """Raises if any row is `bad`."""
        if bad.any():
            raise InputError(f"{self.problem(np.flatnonzero(bad), what, *shown)}\n{mend}")


def tidied(rows: pl.LazyFrame, nested: dict[str, pl.DataType]) -> pl.LazyFrame:
    """Strips text cells, turns blank ones into nulls and drops blank rows."""
    schema = rows.collect_schema()
    text = [pl.col(name) for name, dtype in schema.items() if dtype == pl.String]
    return (
        rows.with_columns(column.str.strip_chars() for column in text)
        .with_columns(pl.when(column.str.len_bytes() > 0).then(column) for column in text)
        .filter(pl.any_horizontal(pl.exclude(LINE).is_not_null()))
        .with_columns(
            pl.col(name).str.json_decode(dtype)
            for name, dtype in nested.items()
            if schema.get(name) == pl.String
        )
    )
