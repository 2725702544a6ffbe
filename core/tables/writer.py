"""Writes a frame in the form that its file's suffix names."""

import gzip
import io
import json
import os
import sys
from pathlib import Path

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.progress import make_way
from seqbench.core.writes import new_file

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".parquet")


def file_form(target: str | os.PathLike[str]) -> str:
    """The suffix that decides the form. Standard output, `-`, is CSV."""
    suffix = ".csv" if target == "-" else Path(Path(target).name.lower().removesuffix(".gz")).suffix
    if suffix not in _SUFFIXES:
        raise InputError(
            f"Cannot tell the form of {target}. End its name in {', '.join(_SUFFIXES)}, "
            "with .gz after it if you like."
        )
    if Path(target).is_dir():
        raise InputError(f"{target} is a folder. Name a file to write.")
    return suffix


def table_bytes(frame: pl.DataFrame, form: str) -> bytes:
    buffer = io.BytesIO()
    if form == ".parquet":
        frame.write_parquet(buffer)
    elif form == ".jsonl":
        frame.write_ndjson(buffer)
    else:
        flat = frame.with_columns(
            pl.Series(
                name, [json.dumps(cell, ensure_ascii=False) for cell in frame[name].to_list()]
            )
            for name, dtype in frame.schema.items()
            if dtype.is_nested()
        )
        flat.write_csv(buffer, separator="\t" if form == ".tsv" else ",")
    return buffer.getvalue()


def write_table(frame: pl.DataFrame, target: str | os.PathLike[str]) -> None:
    content = table_bytes(frame, file_form(target))
    if target == "-":
        make_way()
        sys.stdout.buffer.write(content)
        return
    with new_file(Path(target)) as draft:
        is_packed = Path(target).suffix.lower() == ".gz"
        draft.write_bytes(gzip.compress(content, mtime=0) if is_packed else content)
