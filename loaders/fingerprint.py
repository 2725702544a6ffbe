"""A hash of a table's rows that ignores how they are stored or chunked."""

import hashlib
import zlib
from collections.abc import Buffer, Iterator, Mapping, Sequence

import polars as pl
lazy import numpy as np
lazy from isal import isal_zlib

_LENGTH = 16

#: For each stream of a table: its label, CRC-32 and length.
type Checksums = list[tuple[str, int, int]]


def _streams(column: pl.Series) -> Iterator[tuple[str, Buffer]]:
    """A column as labelled bytes that together determine it. More rows only lengthen the bytes."""
    yield column.name, b""
    if column.has_nulls():
        yield "", column.is_null().to_numpy().tobytes()
        column = column.drop_nulls()
    else:
        yield "", bytes(len(column))
    dtype = column.dtype
    if isinstance(dtype, pl.Struct):
        yield "struct", b""
        for field in column.struct.unnest():
            yield from _streams(field)
    elif isinstance(dtype, pl.List):
        yield "list", column.list.len().to_numpy().astype("<i8").data
        yield from _streams(column.explode())
    elif dtype == pl.String:
        yield "text", column.str.len_bytes().to_numpy().astype("<i8").data
        yield "", column.str.join().cast(pl.Binary).item()
    elif dtype.is_float():
        yield "float", (column.to_numpy().astype("<f8") + 0.0).data  # -0.0 becomes 0.0
    else:
        yield "integer", np.ascontiguousarray(column.to_physical(), "<i8").data


def fingerprint(table: pl.DataFrame) -> str:
    digest = hashlib.sha256()
    for column in table:
        for label, content in _streams(column):
            stream = hashlib.sha256(label.encode())
            stream.update(content)
            digest.update(stream.digest())
    return digest.hexdigest()[:_LENGTH]


def checksums(part: pl.DataFrame) -> Checksums:
    """For a table that is built in parts: unlike SHA-256, CRCs of parts add up to the whole's."""
    return [
        (label, isal_zlib.crc32(content), memoryview(content).nbytes)
        for column in part
        for label, content in _streams(column)
    ]


def joined_checksums(parts: Sequence[Checksums]) -> str:
    """A fingerprint of the parts' rows in turn, wherever they were cut."""
    digest = hashlib.sha256()
    for stream in zip(*parts, strict=True):
        whole = 0
        for _, crc, length in stream:
            whole = zlib.crc32_combine(whole, crc, length)
        digest.update(f"{stream[0][0]} {whole} {sum(part[2] for part in stream)}\n".encode())
    return digest.hexdigest()[:_LENGTH]


def joint_fingerprint(splits: Mapping[str, str]) -> str:
    listing = " ".join(f"{split}={splits[split]}" for split in sorted(splits))
    return hashlib.sha256(listing.encode()).hexdigest()[:_LENGTH]
