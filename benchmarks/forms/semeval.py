"""SemEval-2016: `ID Target Tweet Stance`, matched by line, with the tweets confirming the order."""

import re
from dataclasses import replace

import polars as pl

from seqbench.benchmarks.forms.files import cut_from_lines
from seqbench.benchmarks.forms.form import Form, ValuePerLine
from seqbench.core.spool import Spool
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, opened
from seqbench.core.tables.table import Table

_OFFICIAL_LINE = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*"
    rb"(id\ttarget\ttweet\tstance|\d+(\t[^\t\n]*){2}\t(favor|against|none|unknown)) *\r?\n"
)
_TWEET = Column("text", ("tweets?",), required=False)


def _official(source: Source) -> Table | None:
    """Not read as CSV, since a tweet may open a quote that it never closes."""
    if not (isinstance(source, Spool) and _OFFICIAL_LINE.match(source.head(4096))):
        return None
    # The official training file has stray bytes in its tweets, of which only ASCII is compared.
    source = Spool.of_blocks(
        source.name, [source.path.read_bytes().decode(errors="replace").encode()]
    )
    cells = pl.col("line").str.strip_chars().str.split("\t").list
    table = cut_from_lines(
        source, id=cells.first(), text=cells.get(2, null_on_oob=True), label=cells.last()
    )
    return replace(table, rows=table.rows.filter(pl.col("id").str.to_lowercase().ne_missing("id")))


def _with_tweets(layout: Layout) -> Layout:
    columns = (
        replace(c, spellings=("stance", *c.spellings)) if c.name == "label" else c
        for c in layout.columns
    )
    return replace(layout, columns=(*columns, _TWEET))


def _letters(table: Table) -> pl.Series:
    """ASCII alone, which survives a change of encoding."""
    text = as_text(table, "text").str.to_lowercase().str.replace_all("[^a-z0-9]+", "")
    return table.collect(text).to_series()


class SemEval(ValuePerLine):
    gold_columns = ("text",)

    def gold(self, source: Source, layout: Layout) -> Table:
        source = opened(source)
        return _official(source) or Form().gold(source, _with_tweets(layout))

    def predictions(self, source: Source, layout: Layout, gold: Table, run: str | None) -> Table:
        source = opened(source)
        table = (run is None and _official(source)) or super().predictions(
            source, _with_tweets(layout), gold, run
        )
        label = as_text(table, "label")
        table = table.with_columns(label.str.replace("(?i)^unknown$", "NONE"))
        if "text" not in table.schema:
            return table
        if "text" in gold.schema and len(given := _letters(table)) == len(wanted := _letters(gold)):
            table.refuse(
                given.ne_missing(wanted),
                "with another tweet than the gold has on that line",
                "This form is matched by line. Keep the official order, or give only id and label.",
                "text",
            )
        return replace(table, rows=table.rows.drop("id", strict=False))
