"""Counts the repeats that could leak from one split into another."""

import polars as pl

from seqbench.core.errors import InputError, counted, listed
from seqbench.loaders.loader import Loader, Splits


def normalised(column: str) -> pl.Expr:
    """Letters and digits in lower case, so that quotes, spaces and case make no difference."""
    # Spaces are most of the matches, and a plain search drops them faster.
    unspaced = pl.col(column).str.to_lowercase().str.replace_all(" ", "", literal=True)
    return unspaced.str.replace_all(r"[^\p{L}\p{N}]+", "")


def audit(loader: Loader, splits: Splits) -> dict[str, dict[str, int]]:
    """Refuses empty splits and repeated ids. Returns, for each split, counts of repeated values."""
    if empty := [split for split, rows in splits.items() if rows.is_empty()]:
        raise InputError(f"The raw files of {loader.name} give no rows for {listed(empty)}.")
    counts: dict[str, dict[str, int]] = {split: {} for split in splits}
    splits = {split: rows for split, rows in splits.items() if split not in loader.side_tables}
    ids = pl.concat(rows["id"] for rows in splits.values())
    if len(repeated := ids.filter(ids.is_duplicated()).unique().sort()):
        raise InputError(
            f"The raw files of {loader.name} repeat {counted(len(repeated), 'id')}: "
            f"{listed(repeated, 5)}."
        )
    for column in loader.audited:
        values = {s: rows.select(normalised(column)).to_series() for s, rows in splits.items()}
        for split, own in values.items():
            if "train" in values and split != "train":
                shared = own.is_in(values["train"].implode()).sum()
                counts[split][f"`{column}` also in train"] = int(shared)
            counts[split][f"distinct `{column}`"] = own.n_unique()
    return counts
