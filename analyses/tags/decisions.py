"""An editor's table: writing it, reading it back, and applying it."""

from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import polars as pl

from seqbench.analyses.tags.collection import Collection
from seqbench.analyses.tags.proposals import DECISION
from seqbench.baselines.news.tag_cells import tidy
from seqbench.core.errors import InputError, listed
from seqbench.core.outputs import check_spared
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, read_table
from seqbench.core.tables.writer import file_form

_DECISION = Column(DECISION, (DECISION, "accept(ed)?|same"))
_LAYOUT = Layout((_DECISION, Column("tag"), Column("into")))
_ANSWERS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "true", "1", "1.0"), True),
    **dict.fromkeys(("reject", "rejected", "no", "n", "false", "0", "0.0"), False),
}


def check_output(output: str | Path, *inputs: Source) -> None:
    """Neither the user's tags nor an editor's work may be written over."""
    file_form(output)
    check_spared(inputs, output)
    is_decided = False
    with suppress(InputError):
        is_decided = read_table(output, _LAYOUT).collect(DECISION)[DECISION].count() > 0
    if is_decided:
        raise InputError(f"{output} holds decisions. Name another file to write.")


def read_decisions(source: Source, collection: Collection) -> pl.DataFrame:
    """`tag`, `into` and `same`, which is null where nothing was decided."""
    table, known = read_table(source, _LAYOUT, "The decisions"), collection.tags["tag"].implode()

    def unescaped(name: str) -> pl.Expr:
        cell = tidy(as_text(table, name))
        is_escaped = ~cell.is_in(known) & cell.str.contains(r"^'[=+@-]")
        return pl.when(is_escaped).then(cell.str.slice(1)).otherwise(cell).alias(name)

    said = as_text(table, DECISION).str.to_lowercase()
    rows = table.collect(unescaped("tag"), unescaped("into"), said)
    same = rows[DECISION].replace_strict(_ANSWERS, default=None, return_dtype=pl.Boolean)
    unclear = same.is_null() & rows[DECISION].is_not_null()
    table.refuse(unclear, "with an unknown decision", "Write accept or reject.", DECISION)
    accepted = same.fill_null(False)
    table.refuse(accepted & rows["into"].is_null(), "with nothing to merge into", "Add it.", "tag")
    table.refuse(
        accepted & ~rows["tag"].is_in(known).fill_null(False),
        f"whose tag is not in {collection.name}",
        "A spreadsheet may have turned it into a number or a date. Open the columns as text.",
        "tag",
    )
    rows = rows.select("tag", "into", same=same)
    targets = pl.col("into").filter("same").n_unique().over("tag")
    twice = rows.select((targets > 1) & accepted).to_series()
    table.refuse(twice, "whose tag is merged into several", "Accept one.", "tag", "into")
    undone = rows.select(pl.col("same").drop_nulls().n_unique().over("tag", "into") > 1)
    table.refuse(undone.to_series(), "both accepted and rejected", "Keep one.", "tag", "into")
    return rows


def final_names(decisions: pl.DataFrame) -> dict[str, str]:
    """Where each merged tag ends up, since what it is merged into may be merged in turn."""
    into = dict(decisions.filter("same", pl.col("tag") != pl.col("into"))["tag", "into"].rows())
    try:
        order = list(TopologicalSorter({tag: [kept] for tag, kept in into.items()}).static_order())
    except CycleError as error:
        circle = listed(error.args[1])
        raise InputError(f"The accepted merges go in a circle: {circle}. Reject one.") from error
    final: dict[str, str] = {}
    for tag in filter(into.__contains__, order):
        kept: str = into[tag]
        final[tag] = final.get(kept, kept)
    return final


def merged(collection: Collection, names: dict[str, str]) -> pl.DataFrame:
    """The user's rows with their new tags, each once for a document."""
    renamed = pl.element().replace(names).unique(maintain_order=True)
    rows = collection.rows.select("id", pl.col("tags").list.eval(renamed))
    if not collection.is_long:
        return rows
    rows = rows.select("id", tag=pl.col("tags").list.first()).unique(maintain_order=True)
    return rows if rows["id"].count() else rows.drop("id")
