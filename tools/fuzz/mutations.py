"""Damages a file in ways that suit its form, so that most damage gets past the first check."""

import gzip
import io
import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from tools.fuzz.case import Files
from tools.fuzz.values import BYTES, CELLS, FAR_CELLS, NUMBERS, json_value

#: No mutation makes a file larger, so that a slow case is the parser's fault.
MAX_BYTES = 1 << 20
_TYPES = (
    *(pl.String, pl.Int8, pl.UInt64, pl.Int128, pl.Float32, pl.Boolean, pl.Binary, pl.Date),
    *(pl.Datetime("ns"), pl.Duration("ms"), pl.Time, pl.Decimal(20, 2), pl.Categorical, pl.Null),
)


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def tarred(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 1, mtime=0)


def parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(buffer := io.BytesIO(), compression="uncompressed")
    return buffer.getvalue()


def _in_bytes(content: bytes, random: Random) -> bytes:
    at = random.choice((0, len(content), *[random.randint(0, len(content))] * 8))
    end = at + random.choice((1, 1, 2, 8, 60))
    before, span, after = content[:at], content[at:end], content[end:]
    times = random.choice((2, 50, 3000, 40_000))
    return random.choice(
        (
            before,
            before + after,
            before + random.randbytes(len(span)) + after,
            before + random.choice(BYTES) + after,
            before + random.choice(BYTES) + span + after,
            before + random.choice((span, random.choice(BYTES))) * times + after,
        )
    )


def _in_lines(content: bytes, random: Random) -> bytes:
    lines = content.splitlines(keepends=True) or [b""]
    at, other = random.randrange(len(lines)), random.randrange(len(lines))
    above, line, below = lines[:at], lines[at], lines[at + 1 :]
    choices = (
        [*above, *below],
        [*above, line, line, *below],
        [*above, lines[other], line, *below],
        [*above, random.choice(CELLS).encode() + b"\n", line, *below],
        lines[: random.choice((0, 1, 2, 3, at))],
        lines[random.choice((1, at)) :],
        lines * 2,
        [lines[0], *reversed(lines[1:])],
        [line.rstrip(b"\r\n") + end for end in [random.choice((b"\r", b"\r\n"))] for line in lines],
    )
    return b"".join(random.choice(choices))


def _in_cells(content: bytes, random: Random) -> bytes:
    mark = max((b"\t", b",", b";", b"|"), key=content.count)
    mark = mark if content.count(mark) * 2 >= content.count(b"\n") else b" "
    rows = [line.split(mark) for line in content.split(b"\n")]
    row = random.choice(rows)
    at, cell = random.randrange(len(row)), random.choice(CELLS).encode()
    other = random.choice(rows)[at : at + 1]
    cells = random.choice(([cell], [cell], [cell], other, [], [cell, row[at]]))
    for changed in random.choice(([row], [row], [row], rows[:1], rows[1:-1], rows[:-1])):
        changed[at : at + 1] = cells
    return b"\n".join(map(mark.join, rows))


def _in_words(content: bytes, random: Random) -> bytes:
    pattern, values = random.choice(
        (*[(rb"\d+(\.\d+)?", NUMBERS), (rb"\w+", CELLS)] * 3, (rb'(?<=r=")\w+', FAR_CELLS))
    )
    if not (words := list(re.finditer(pattern, content))):
        return content
    word = random.choice(words)
    new = random.choice((random.choice(values).encode(), random.choice(words)[0]))
    if random.random() < 0.25:
        return content.replace(word[0], new[:30])
    return content[: word.start()] + new + content[word.end() :]


def changed_json(value: Any, random: Random) -> Any:
    """`value` with one part, at any depth, replaced, dropped or doubled."""
    if not (value and isinstance(value, dict | list)) or random.random() < 0.08:
        return random.choice((json_value(random), json_value(random), [value]))
    value = value.copy()
    key: Any = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := random.random()) < 0.12:
        del value[key]
    elif chance < 0.2 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = changed_json(value[key], random)
    return value


def _in_json(content: bytes, random: Random) -> bytes:
    with suppress(ValueError):
        return json.dumps(changed_json(json.loads(content), random)).encode()
    lines = content.splitlines()
    at = random.randrange(len(lines))
    lines[at] = json.dumps(changed_json(json.loads(lines[at]), random)).encode()
    return b"\n".join(lines)


def _in_parquet(content: bytes, random: Random) -> bytes:
    frame = pl.DataFrame(pq.read_table(io.BytesIO(content)))  # Polars may panic on earlier damage
    name = random.choice(frame.columns)
    column, one_row = pl.col(name), pl.int_range(pl.len()) == random.randint(0, len(frame))
    odd = pl.lit(random.choice(CELLS)).cast(frame.schema[name].base_type(), strict=False)
    dtype = random.choice(_TYPES)
    choices = (
        column.cast(dtype, strict=False),
        pl.int_range(pl.len()).cast(dtype, strict=False),
        pl.concat_list(column),
        pl.concat_list(pl.int_range(pl.len()).cast(dtype, strict=False)),
        pl.concat_arr(column),
        pl.struct(column),
        pl.concat_list(pl.struct(column)),
        pl.when(~one_row).then(column),
        pl.when(one_row).then(odd).otherwise(column),
    )
    changed = frame.with_columns(random.choice(choices).alias(name))
    return parquet(random.choice((*[changed] * 8, frame.clear(), frame.head(1), frame.drop(name))))


def _in_zip(content: bytes, random: Random) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    # Most of a workbook's files are never read.
    sheets = {name: files[name] for name in files if re.search("sheet1.xml$|Strings", name)}
    return zipped(files | mutated_files(random.choice((sheets, files)), random))


def _in_gzip(content: bytes, random: Random) -> bytes:
    return gzipped(mutated(gzip.decompress(content), random))


_BY_START: dict[bytes, Callable[[bytes, Random], bytes]] = {
    b"PAR1": _in_parquet,
    b"PK\x03\x04": _in_zip,
    b"\x1f\x8b": _in_gzip,
    b"{": _in_json,
    b"[": _in_json,
}
#: What earlier damage makes the form's own reader raise.
_UNREADABLE = (
    *(ValueError, TypeError, IndexError, OSError, EOFError, RuntimeError, zlib.error),
    *(
        zipfile.BadZipFile,
        pa.ArrowException,
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
    ),
)


def mutated(content: bytes, random: Random) -> bytes:
    for start, mutate in _BY_START.items():
        if content.startswith(start) and random.random() < 0.75:
            with suppress(*_UNREADABLE):
                return mutate(content, random)
    mutate = random.choice((_in_bytes, _in_lines, _in_cells, _in_cells, _in_words))
    return mutate(content, random)[:MAX_BYTES]


def mutated_files(files: Files, random: Random) -> Files:
    """One file damaged, emptied, lost or swapped for another."""
    if not files:
        return files
    name, chance = random.choice(sorted(files)), random.random()
    if chance < 0.01:
        return {other: content for other, content in files.items() if other != name}
    if chance < 0.04:
        return files | {name: random.choice((b"", b"\n", *files.values()))}
    return files | {name: mutated(files[name], random)}
