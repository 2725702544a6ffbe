"""Writes a table in any of the forms that docs/files.md lists."""

import csv
import io
import json
import lzma
from datetime import datetime
from random import Random
from typing import Any

import polars as pl
import xlsxwriter

from tools.fuzz.mutations import gzipped, parquet
from tools.fuzz.values import TEXTS


def names(random: Random, count: int, stem: str) -> list[str]:
    """Distinct texts, of which a few may be awkward."""
    stem = random.choice((stem, stem, ""))
    plain = [f"{stem}{number + 10}" for number in range(count)]
    for odd in random.sample(TEXTS, random.choice((0, 0, 1, 3))):
        plain[random.choice((0, -1, random.randrange(count)))] = odd
    return plain


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value


def _delimited(frame: pl.DataFrame, random: Random) -> str:
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=random.choice(",,\t\t;|"),
        lineterminator=random.choice(("\n", "\n", "\r\n")),
        quoting=random.choice((csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_STRINGS)),
    )
    rows = [frame.columns, *([*map(_cell, row)] for row in frame.rows())]
    if random.random() < 0.1:  # the index of pandas
        rows = [[number - 1 if number else None, *row] for number, row in enumerate(rows)]
    writer.writerows(random.choice(([], [], [], [], [["My results"], []])) + rows)
    return text.getvalue()


def _workbook(frame: pl.DataFrame) -> bytes:
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(buffer := io.BytesIO(), options) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        for number, row in enumerate([frame.columns, *frame.rows()]):
            sheet.write_row(number, 0, map(_cell, row))
    return buffer.getvalue()


def written(frame: pl.DataFrame, random: Random) -> bytes:
    """The reader tells the form from the content, so the file can have any name."""
    frame = frame.select(random.sample(frame.columns, frame.width))
    form = random.choice(
        ("text", "text", "text", "text", "lines", "lines", "json", "xlsx", "typed")
    )
    if form in ("xlsx", "typed"):
        return _workbook(frame) if form == "xlsx" else parquet(frame)
    if form == "text":
        text = _delimited(frame, random)
    elif form == "lines":
        text = "".join(json.dumps(row) + "\n" for row in frame.to_dicts())
    else:
        text = json.dumps(frame.to_dicts(), indent=random.choice((None, 1)), ensure_ascii=False)
    content = text.encode(random.choice((*["utf-8"] * 8, "utf-8-sig", "utf-16")))
    if (chance := random.random()) < 0.08:
        return gzipped(content) if chance < 0.06 else lzma.compress(content, preset=0)
    return content


def shuffled(frame: pl.DataFrame, random: Random) -> pl.DataFrame:
    return frame[random.sample(range(len(frame)), len(frame))]


def upside_down(content: bytes) -> bytes:
    """A header and then a row a line, with those rows reversed. Anything else is left as it is."""
    header, *rows = content.removesuffix(b"\n").split(b"\n")
    has_header = b"id" in header.lower() and not any(map(header.__contains__, b"0123456789[{\0"))
    if not has_header or b'"' in content or b"\r" in content.replace(b"\r\n", b""):
        return content
    return b"\n".join([header, *reversed(rows), b""])
