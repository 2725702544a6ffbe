"""JSON lines, a JSON array of records, or one JSON object from id to value."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import polars as pl

from seqbench.core.errors import InputError, quoted
from seqbench.core.spool import Spool, not_text
from seqbench.core.tables.header import ROWS_LOOKED_AT
from seqbench.core.tables.layout import Layout, find_columns, named_places
from seqbench.core.tables.table import LINE, Table, tidied

#: A JSON document is parsed whole, at some ten times its size in memory.
MAX_DOCUMENT_BYTES = 256 << 20


def _parsed(text: bytes, name: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except UnicodeDecodeError as error:
        raise not_text(f"{name}, line {line},") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno - 1}, is not valid JSON: {error.msg}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}, line {line}, is nested too deeply or too long.") from error


def _record(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{where} is {quoted(value)}. Each record must be a JSON object.")
    return value


def _wanted_keys(records: Iterable[dict[str, Any]], layout: Layout, name: str) -> dict[str, str]:
    keys = list(dict.fromkeys(key for record in records for key in record))
    return {column: keys[at] for column, at in find_columns(keys, layout, name).items()}


def _text_cells(records: list[dict[str, Any]], wanted: dict[str, str]) -> pl.DataFrame:
    def text(value: object) -> str | None:
        return value if value is None or isinstance(value, str) else json.dumps(value)

    cells = {column: [text(r.get(key)) for r in records] for column, key in wanted.items()}
    return pl.DataFrame(cells, schema=dict.fromkeys(wanted, pl.String))


def _line_record(line: bytes, name: str, number: int) -> dict[str, Any]:
    return _record(_parsed(line.rstrip(), name, number), f"{name}, line {number},")


def _line_records(spool: Spool) -> Iterator[dict[str, Any]]:
    with spool.path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                yield _line_record(line, spool.name, number)


def _why_unreadable(spool: Spool) -> InputError | None:
    try:
        deque(_line_records(spool), maxlen=0)
    except InputError as error:
        return error
    return None


def _with_other_keys(spool: Spool, known: set[str]) -> list[dict[str, Any]]:
    """Some records with keys that the first ones lack, as a log's may lack `rating`."""
    line = pl.col("line")
    marks = [json.dumps(key, ensure_ascii=False) + ":" for key in known]
    seen = line.str.count_matches("|".join(map(pl.escape_regex, marks)))
    lines = pl.scan_lines(spool.path, glob=False, row_index_name=LINE, row_index_offset=1)
    others = lines.filter(line.str.count_matches(r'"\s*:') > seen).head(ROWS_LOOKED_AT)
    rows = Table(spool.name, others, explain=partial(_why_unreadable, spool)).read(LINE, line)
    return [_line_record(text.encode(), spool.name, number) for number, text in rows.rows()]


def _scan_lines(spool: Spool, layout: Layout) -> Table:
    first = list(islice(_line_records(spool), ROWS_LOOKED_AT))
    wanted = _wanted_keys(first, layout, spool.name)
    if len(first) == ROWS_LOOKED_AT and len(wanted) < len(layout.columns) + len(layout.also):
        first += _with_other_keys(spool, {key for record in first for key in record})
        wanted = _wanted_keys(first, layout, spool.name)
    line = pl.col("line")
    # Python's json writes NaN and Infinity bare. As text they get the usual message.
    valid = line.str.replace_all(r'(":\s*)(NaN|-?Infinity)(\s*[,}])', '$1"$2"$3')
    lists = {key for record in first for key in record if isinstance(record[key], list)}
    fields = {
        key: layout.nested.get(column, pl.List(pl.String) if key in lists else pl.String())
        for column, key in wanted.items()
    }
    rows = (
        pl.scan_lines(spool.path, glob=False, row_index_name=LINE, row_index_offset=1)
        .filter(line.str.contains(r"\S"))
        .select(LINE, valid.str.json_decode(pl.Struct(fields)))
        .select(LINE, **{column: line.struct[key] for column, key in wanted.items()})
    )
    return Table(spool.name, tidied(rows, {}), explain=partial(_why_unreadable, spool))


def _records_by_id(text: bytes, layout: Layout) -> Iterator[dict[str, Any]]:
    column = next(name for name in reversed(layout.required) if name != "id")
    # Pairs, because a dict would drop a repeated id without a word.
    for id_, value in json.loads(text, object_pairs_hook=tuple):
        if layout.by_item and isinstance(value, tuple):
            for item, number in value or [(None, None)]:
                yield {"id": id_, column: item, layout.by_item: number}
        else:
            yield {"id": id_, column: value}


def _read_document(spool: Spool, layout: Layout) -> Table:
    if spool.path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"{spool.name} is one JSON document of over {MAX_DOCUMENT_BYTES >> 20} MiB, which is "
            "the limit. Write it as JSON lines."
        )
    text = spool.path.read_bytes()
    document = _parsed(text, spool.name)
    if isinstance(document, dict) and len(named_places(list(document), layout)) >= len(
        layout.required
    ):
        document = [document]
    elif isinstance(document, dict):
        document = list(_records_by_id(text, layout))
    elif not isinstance(document, list):
        document = [document]
    records = [_record(r, f"{spool.name}, record {at},") for at, r in enumerate(document, 1)]
    if not records:
        raise InputError(f"{spool.name} is empty: it has no records.")
    rows = _text_cells(records, _wanted_keys(records, layout, spool.name)).lazy()
    return Table(spool.name, tidied(rows.with_row_index(LINE, 1), layout.nested), "record")


def scan_json(spool: Spool, head: str, layout: Layout) -> Table:
    first, _, rest = head.strip().partition("\n")
    is_lines = first.startswith("{") and first.rstrip().endswith("}") and rest
    try:
        return _scan_lines(spool, layout) if is_lines else _read_document(spool, layout)
    except UnicodeEncodeError as error:
        raise InputError(
            f"{spool.name} holds half of a character, in {quoted(error.object)}. Mend or remove it."
        ) from error
