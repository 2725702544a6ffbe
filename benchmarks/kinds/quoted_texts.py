"""Texts in quotes, as JSON has them or as Python prints them in a list."""

import polars as pl

QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_AS_JSON = {"\\\\": "\\\\", '\\"': '\\"', '"': '\\"', "\\'": "'", "\\x": "\\u00"}


def unquoted(text: pl.Expr) -> pl.Expr:
    """Of a text that matches `QUOTED`."""
    inner = text.str.slice(1, text.str.len_chars() - 2).str.replace_many(_AS_JSON)
    return ('"' + inner + '"').str.json_decode(pl.String)
