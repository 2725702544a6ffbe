"""A user's claims, each with its evidence in full and reduced."""

import re

import polars as pl

from seqbench.baselines.factcheck.labels import REFUTED, SUPPORTED
from seqbench.baselines.factcheck.own_claims import own_claims
from seqbench.core.errors import InputError
from seqbench.core.sentences import sentences
from seqbench.core.tables.layout import Column
from seqbench.core.tables.reader import Source

_MORE = (
    Column("reduced", ("reduced(_evidence)?",), required=False),
    Column("enough", ("enough|sufficient",), required=False),
    Column("removed", ("removed", "type"), required=False),
    Column("group", required=False),
)
_ANSWERS = dict.fromkeys(("1", "true", "yes"), True) | dict.fromkeys(("0", "false", "no"), False)


def without_nearest(claim: str, evidence: str) -> str:
    """Less the sentence that shares the most words with the claim."""
    claimed, parts = (
        set(re.findall(r"\w+", claim.lower())),
        [*sentences(" ".join(evidence.split()))],
    )
    nearest = max(parts, key=lambda part: len(claimed & set(re.findall(r"\w+", part.lower()))))
    return " ".join(part for part in parts if part != nearest)


def own_omissions(source: Source) -> tuple[pl.DataFrame, str]:
    """The rows, and a note on who says that their evidence is not enough."""
    rows, table = own_claims(source, (SUPPORTED, REFUTED), *_MORE)
    table.refuse(rows["evidence"] == "", "with no evidence", "Fill it in.", "claim")
    note = "Without a column named enough, no reduced evidence is taken to be enough."
    if "reduced" not in rows:
        if "enough" in rows:
            raise InputError(f"{table.name} has a column 'enough', and none named 'reduced'.")
        reduced = pl.Series(
            map(without_nearest, rows["claim"], rows["evidence"], strict=True), dtype=pl.String
        )
        rows = rows.with_columns(reduced=reduced, removed=pl.lit("nearest sentence"))
        note = (
            "The sentence that shares the most words with each claim was removed. What is left is "
            "taken to be too little, which nobody checked."
        )
    if "enough" in rows:
        enough = rows["enough"].str.to_lowercase().replace_strict(_ANSWERS, default=None)
        table.refuse(enough.is_null(), "with an unclear enough", "Write yes or no.", "enough")
        rows, note = rows.with_columns(enough), "Your column says which reduced evidence is enough."
    else:
        rows = rows.with_columns(enough=False)
    removed = pl.col("removed") if "removed" in rows else pl.lit(None, pl.String)
    filled = pl.col("reduced").fill_null(""), removed.fill_null("other").alias("removed")
    return rows.with_columns(filled), note
