"""Reads a user's table from any source, telling the form by its content."""

import codecs
import os
import re
from typing import Any

from seqbench.core.archives import ZIP_MAGIC
from seqbench.core.errors import InputError
from seqbench.core.spool import Spool, not_text
from seqbench.core.tables.delimited import scan_delimited
from seqbench.core.tables.frames import as_frame, scan_parquet, table_of
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.table import Table
lazy from seqbench.core.tables.records import scan_json
lazy from seqbench.core.tables.workbook import read_workbook

#: A path, `-` for standard input, a Polars or pandas frame, a `datasets.Dataset`, or columns.
type Source = Any

PARQUET_MAGIC = b"PAR1"
_HEAD_BYTES = 1 << 20
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"


def is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike)


def opened(source: Source) -> Source:
    """A source that can be read twice, as standard input cannot."""
    return Spool.open(source).decompressed() if is_path(source) else source


def text_head(spool: Spool) -> str:
    """The first whole lines of a UTF-8 file."""
    head = spool.head(_HEAD_BYTES)
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError as error:
        line = head.count(b"\n", 0, error.start) + 1
        raise not_text(f"{spool.name}, line {line},") from error
    return text if len(head) < _HEAD_BYTES else text[: text.rfind("\n") + 1] or text


def read_table(source: Source, layout: Layout, role: str = "The table") -> Table:
    """`role` names a source that has no name of its own in messages."""
    source = opened(source)
    if not isinstance(source, Spool):
        return table_of(role, as_frame(source, role), layout)
    spool = source.decompressed()
    magic = spool.head(4)
    if magic == PARQUET_MAGIC:
        return scan_parquet(spool, layout)
    if magic == ZIP_MAGIC:
        return read_workbook(spool, layout)
    if magic == _OLD_EXCEL_MAGIC:
        raise InputError(f"{spool.name} is an old or locked Excel file. Save it as .xlsx or CSV.")
    spool = spool.as_utf8()
    head = text_head(spool)
    is_named_json = head.strip() and spool.name.lower().endswith((".json", ".jsonl", ".ndjson"))
    is_json = is_named_json or _JSON_START.match(head)
    return (scan_json if is_json else scan_delimited)(spool, head, layout)
