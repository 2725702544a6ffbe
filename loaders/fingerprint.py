"""A hash of a table's rows that ignores how they are stored or chunked."""

import hashlib
from collections.abc import Iterator, Mapping

import polars as pl
lazy import numpy as np

_LENGTH = 16


def _streams(column: pl.Series) -> Iterator[bytes]:
    """A column as byte strings that together determine it."""
    yield column.name.encode()
    yield column.is_null().to_numpy().tobytes()
    column, dtype = column.drop_nulls(), column.dtype
    if isinstance(dtype, pl.Struct):
        yield b"struct"
        for field in column.struct.unnest():
            yield from _streams(field)
    elif isinstance(dtype, pl.List):
        yield b"list" + column.list.len().to_numpy().astype("<i8").tobytes()
        yield from _streams(column.explode())
    elif dtype == pl.String:
        yield b"text" + column.str.len_bytes().to_numpy().astype("<i8").tobytes()
        yield column.str.join().item().encode()
    elif dtype.is_float():
        yield b"float" + (column.to_numpy().astype("<f8") + 0.0).tobytes()  # -0.0 becomes 0.0
    else:
        yield b"integer" + np.asarray(column.to_physical(), "<i8").tobytes()


def fingerprint(table: pl.DataFrame) -> str:
    digest = hashlib.sha256()
    for column in table:
        for stream in _streams(column):
            digest.update(hashlib.sha256(stream).digest())
    return digest.hexdigest()[:_LENGTH]


def joint_fingerprint(splits: Mapping[str, str]) -> str:
    listing = " ".join(f"{split}={splits[split]}" for split in sorted(splits))
    return hashlib.sha256(listing.encode()).hexdigest()[:_LENGTH]
