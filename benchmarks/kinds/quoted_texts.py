"""Texts in quotes, as JSON has them or as Python prints them in a list."""

import polars as pl

QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_AS_JSON = {"\\\\": "\\\\", '\\"': '\\"', '"': '\\"', "\\'": "'", "\\x": "\\u00"}


def unquoted(text: pl.Expr) -> pl.Expr:
    """Of a text that matches `QUOTED`."""
    inner = text.str.slice(1, text.str.len_chars() - 2).str.replace_many(_AS_JSON)
    return ('"' + inner + '"').str.json_decode(pl.String)


def list_entries(cell: pl.Expr, bare: str) -> pl.Expr:
    """Of a list that was written out. `bare` is the pattern of an entry with no quotes."""
    entry = pl.element()
    in_quotes = pl.when(entry.str.contains(rf"(?s)^(?:{QUOTED})$")).then(entry)
    entries = cell.str.extract_all(rf"(?s){QUOTED}|{bare}")
    return entries.list.eval(pl.coalesce(unquoted(in_quotes), entry).str.strip_chars()).name.keep()
