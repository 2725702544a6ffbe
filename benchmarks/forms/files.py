"""The data files of a folder or archive that a user hands in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

import polars as pl

from seqbench.core.archives import is_collection, members
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.core.spool import Spool
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.tables.table import FILE, LINE, SURPLUS, Table, tidied

MAX_FILES = 10_000
_DATA_SUFFIXES = {"", ".tsv", ".txt", ".csv", ".gz", ".jsonl", ".parquet", ".xlsx", ".out", ".pred"}
_NO_DATA = re.compile(r"read_?me|licen[cs]e|description|manifest|metadata", re.IGNORECASE)


def holds_files(source: Source) -> bool:
    return is_path(source) and is_collection(user_path(source))


class DataFiles:
    """Passes over READMEs and the like."""

    def __init__(self, source: Source) -> None:
        self.name = str(source)
        self._members = members(user_path(source))
        self.paths = sorted(
            path
            for path in map(PurePosixPath, self._members)
            if path.suffix.lower() in _DATA_SUFFIXES and not _NO_DATA.search(path.name)
        )
        if not 0 < len(self.paths) <= MAX_FILES:
            raise InputError(
                f"{self.name} holds {len(self.paths):,} data files; it needs 1 to {MAX_FILES:,}."
            )

    def open(self, path: PurePosixPath) -> Spool:
        return Spool.of_blocks(f"{self.name}/{path}", [self._members[str(path)]()]).decompressed()

    def __iter__(self) -> Iterator[Spool]:
        return map(self.open, self.paths)


def cut_from_lines(spool: Spool, **columns: pl.Expr) -> Table:
    """A table whose `columns` are cut from each `line` of a file in which quotes mean nothing."""
    spool = spool.as_utf8()
    lines = pl.scan_lines(spool.path, glob=False, row_index_name=LINE, row_index_offset=1)
    table = Table(spool.name, tidied(lines.select(LINE, **columns), {}))
    return replace(table, rows=table.collect(pl.all()).lazy())  # read now: a spool does not last


def stacked(name: str, tables: list[Table]) -> Table:
    """One table whose messages still name each row's file."""
    parts = [
        table.collect(*table.schema.keys() - {SURPLUS})
        .with_columns(pl.lit(Path(table.name).name).alias(FILE))
        .lazy()
        for table in tables
    ]
    return replace(tables[0], name=name, rows=pl.concat(parts, how="diagonal_relaxed"))
