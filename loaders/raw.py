"""A dataset's raw files, found by name at any depth and in any packaging."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from seqbench.core.archives import GZIP_MAGIC, XZ_MAGIC, Members, is_collection, members
from seqbench.core.errors import InputError
from seqbench.core.spool import Spool, not_text
from seqbench.core.tables.table import POLARS_ERRORS, first_line

_COMPRESSED_SUFFIX = r"(\.gz|\.xz)?"


class RawFiles:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._files: Members = {}
        paths = list(paths)
        self.origin = ", ".join(map(str, paths))
        for path in paths:
            found = members(path)
            # Archives that lie loose in the folder are opened. Deeper ones are someone's extras.
            for name in list(found) if path.is_dir() else []:
                if "/" not in name and is_collection(path / name):
                    found |= members(path / name)
            self._files |= {f"{path.name}/{name}": read for name, read in found.items()}

    @property
    def paths(self) -> list[str]:
        return list(self._files)

    def unpacked(self, path: str) -> bytes:
        content = self._files[path]()
        if not content.startswith((GZIP_MAGIC, XZ_MAGIC)):
            return content
        spool = Spool.of_blocks(path, [content]).decompressed()
        return spool.path.read_bytes()

    def matching(self, pattern: str, example: str) -> dict[str, bytes]:
        """The files whose paths end in `pattern`, by file name. Of twins, the shallowest."""
        ending = re.compile(rf"(?:^|/)({pattern}){_COMPRESSED_SUFFIX}$")
        chosen: dict[str, str] = {}
        for path in sorted(self._files, key=lambda path: path.count("/")):
            if match := ending.search(path):
                chosen.setdefault(match[1].rpartition("/")[2], path)
        if not chosen:
            raise InputError(f"{self.origin} has no file such as {example}.")
        return {name: self.unpacked(chosen[name]) for name in sorted(chosen)}

    def by_path(self, pattern: str, example: str) -> dict[str, bytes]:
        """As `matching`, where files of one name in several folders are all wanted."""
        paths = sorted(filter(re.compile(rf"(?:^|/)(?:{pattern})$").search, self._files))
        if not paths:
            raise InputError(f"{self.origin} has no file such as {example}.")
        return {path: self._files[path]() for path in paths}

    def read(self, name: str) -> bytes:
        return self.matching(re.escape(name), name).popitem()[1]

    def table(self, name: str, *needed: str, separator: str = ",") -> pl.DataFrame:
        """A file with a header and quoting, as text."""
        rows = pl.read_csv(self.read(name), separator=separator, infer_schema=False)
        return filled(rows, name, *needed)


def filled(rows: pl.DataFrame, name: str, *needed: str) -> pl.DataFrame:
    """`rows`, if there are any and none lacks a `needed` value."""
    if rows.is_empty():
        raise InputError(f"{name} has no rows.")
    for column in rows.select(needed):
        if column.has_nulls():
            row = column.is_null().arg_true()[0] + 1
            raise InputError(f"{name} has no {column.name} in its row {row:,}. Is it damaged?")
    return rows


@contextmanager
def expecting(name: str, shape: str) -> Iterator[None]:
    """Round code that takes parsed JSON apart, where any other shape fails in Python's own way."""
    try:
        yield
    except InputError:
        raise
    except (
        AttributeError,
        LookupError,
        OverflowError,
        RecursionError,
        TypeError,
        ValueError,
        *POLARS_ERRORS,
    ) as error:
        cause = f"{type(error).__name__}: {first_line(error)[:200]}"
        raise InputError(f"{name} is not {shape} ({cause}).") from error


def unquoted_tsv(files: dict[str, bytes], columns: Sequence[str]) -> pl.DataFrame:
    """Text columns and `file`, split on LF and tabs alone: quotes mean nothing."""
    texts = []
    for name, content in files.items():
        try:
            texts.append(content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise not_text(name) from error
    rows = (
        pl.DataFrame({"file": list(files), "cells": texts})
        .with_columns(pl.col("cells").str.split("\n"))
        .explode("cells")
        .with_columns(number=pl.int_range(1, pl.len() + 1).over("file"))
        .filter(pl.col("cells").str.contains(r"\S"))
        .with_columns(pl.col("cells").str.strip_suffix("\r").str.split("\t"))
    )
    ragged = rows.filter(pl.col("cells").list.len() != len(columns))
    if not ragged.is_empty():
        file, cells, number = ragged.row(0)
        raise InputError(
            f"{file}, line {number}, has {len(cells)} tab-separated fields. "
            f"It needs {len(columns)}: {', '.join(columns)}."
        )
    return rows.select("file", pl.col("cells").list.to_struct(fields=columns).struct.unnest())
