"""Tables that come with names and types: Parquet, data frames and `datasets.Dataset`."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.spool import Spool
from seqbench.core.tables.layout import Layout, find_columns
from seqbench.core.tables.table import LINE, POLARS_ERRORS, Table, tidied


def table_of(name: str, frame: pl.LazyFrame, layout: Layout, spool: Spool | None = None) -> Table:
    schema = frame.collect_schema()
    names = schema.names()
    columns = {}
    for wanted, at in find_columns(names, layout, name).items():
        is_text = schema[names[at]] in (pl.Categorical, pl.Enum, pl.Null)
        columns[wanted] = pl.nth(at).cast(pl.String) if is_text else pl.nth(at)
    rows = tidied(frame.select(**columns).with_row_index(LINE, 1), layout.nested)
    return Table(name, rows, "row", explain=lambda: _damaged(spool) if spool else None)


def _damaged(spool: Spool) -> InputError:
    return InputError(f"{spool.name} is a damaged Parquet file. Write it again.")


def scan_parquet(spool: Spool, layout: Layout) -> Table:
    try:
        return table_of(spool.name, pl.scan_parquet(spool.path, glob=False), layout, spool)
    except POLARS_ERRORS as error:
        raise _damaged(spool) from error


def as_frame(source: Any, name: str) -> pl.LazyFrame:
    library = type(source).__module__.partition(".")[0]
    try:
        if isinstance(source, pl.DataFrame | pl.LazyFrame):
            return source.lazy()
        if library == "datasets" and hasattr(source, "to_polars"):
            return pl.DataFrame(source.with_format("arrow")[:]).lazy()
        if library == "pandas":
            source = source.to_frame() if source.ndim == 1 else source
            # An index with a name, or of text, holds the ids; a plain range is only row numbers.
            is_data = source.index.name not in source.columns and (
                source.index.name is not None or source.index.dtype.kind not in "iu"
            )
            frame = source.reset_index() if is_data else source
            return pl.from_pandas(frame.rename(columns=str), rechunk=False).lazy()
        if isinstance(source, Mapping | list) or hasattr(source, "__arrow_c_stream__"):
            return pl.DataFrame(source, strict=False, infer_schema_length=None).lazy()
    except (*POLARS_ERRORS, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"{name} cannot be read as a table: {error}") from error
    raise InputError(
        f"{name} must be a path, a data frame or a datasets.Dataset, not {type(source).__name__}."
    )
