"""A user's table of labelled claims with their evidence."""

from collections.abc import Sequence

import polars as pl

from seqbench.baselines.factcheck.labels import as_verdict
from seqbench.core.errors import InputError, listed
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, read_table
from seqbench.core.tables.table import Table

MOST_ROWS = 50_000
_NEEDED = (
    Column("claim", ("claims?", "hypothesis|statement")),
    Column("evidence", ("evidence", "evidence_sentences?|premise")),
    Column("label", ("label", "gold_label|verdict")),
)


def _text(table: Table, name: str) -> pl.Expr:
    if name == "evidence" and table.schema[name] == pl.List(pl.String):
        return pl.col(name).list.join("\n")
    return as_text(table, name)


def own_claims(
    source: Source, verdicts: Sequence[str], *more: Column
) -> tuple[pl.DataFrame, Table]:
    """`claim`, `evidence`, a `label` among `verdicts`, and those of `more` that it has, as text."""
    table = read_table(source, Layout((*_NEEDED, *more)), "The claims")
    names = [column.name for column in (*_NEEDED, *more) if column.name in table.schema]
    rows = table.collect(*(_text(table, name) for name in names))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{table.name} has {len(rows):,} rows, and the limit is {MOST_ROWS:,}.")
    rows = rows.with_columns(pl.col("evidence").fill_null(""), label=as_verdict(pl.col("label")))
    table.refuse(rows["claim"].is_null(), "with a blank claim", "Fill it in.", "claim")
    unknown = ~rows["label"].is_in(verdicts).fill_null(False)
    table.refuse(unknown, "with an unknown label", f"Use {listed(verdicts)}.", "label")
    return rows, table
