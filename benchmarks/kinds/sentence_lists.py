"""A column that holds each row's sentences."""

import polars as pl

from seqbench.benchmarks.kinds.quoted_texts import QUOTED, unquoted
from seqbench.core.sentences import sentences
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table

_TEXTS = pl.List(pl.String)
_LIST = rf"(?s)^\[\s*(?:(?:{QUOTED})\s*,?\s*)*\]$"


def _split(texts: pl.Series) -> pl.Series:
    def parts(text: str) -> list[str]:
        lines = (" ".join(line.split()) for line in text.splitlines())
        return [part for line in lines for part in sentences(line, written=True) if part]

    return pl.Series([None if text is None else parts(text) for text in texts], dtype=_TEXTS)


def _parsed(texts: pl.Series) -> pl.Series:
    is_list = texts.str.contains(_LIST).fill_null(False)
    items = texts.set(~is_list, None).str.extract_all(f"(?s){QUOTED}")
    return pl.select(
        pl.when(is_list)
        .then(items.list.eval(unquoted(pl.element())))
        .otherwise(_split(texts.set(is_list, None)))
    ).to_series()


def sentence_lists(table: Table, name: str) -> pl.Expr:
    """From lists, from lists that were written out, or from running text, which is split."""
    if isinstance(table.schema[name], pl.List | pl.Array):
        return pl.col(name).cast(_TEXTS)
    return as_text(table, name).map_batches(_parsed, _TEXTS, is_elementwise=True).alias(name)
