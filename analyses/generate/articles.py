"""A user's articles and headlines, and which articles are held out."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from seqbench.core.errors import InputError, counted, listed
from seqbench.core.spool import not_text
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.reader import Source, is_path, opened, read_table
from seqbench.loaders.audit import normalised
from seqbench.loaders.gaze.lab.cells import Cells
from seqbench.loaders.splits import SPLIT_NAMES, hashed

FEWEST_ARTICLES = 5
MOST_HEADLINES = 10_000
_HEADLINE = Column("headline", ("headlines?", "titles?|heading"))
_ARTICLES = Layout(
    (
        _HEADLINE,
        Column("body", ("body", "text|articles?|content|story"), takes_leftover=True),
        Column("split", required=False),
    )
)
#: Agencies send a story several times, under new headlines and with new endings.
_LETTERS_OF_A_COPY = 100


def _one_line(headline: pl.Expr) -> pl.Expr:
    return headline.str.normalize().str.replace_all(r"\s+", " ").str.strip_chars()


def read_articles(source: Source) -> tuple[pl.DataFrame, int]:
    """`headline`, `body` and `split`, in an order of their own. And how many rows were blank."""
    cells = Cells(read_table(source, _ARTICLES, "The table of articles"))
    rows = cells.frame(("headline", "body", "split"), ()).with_columns(
        _one_line(pl.col("headline")),
        pl.col("body").str.normalize().str.replace_all(r"\r\n?", "\n"),
    )
    if "split" in rows:
        splits = rows["split"].str.to_lowercase().replace_strict(SPLIT_NAMES, default=None)
        mend = f"Write one of {listed(SPLIT_NAMES)}, or remove the column."
        cells.table.refuse(splits.is_null(), "with an unknown split", mend, "split")
        rows = rows.with_columns(splits)
    rows = rows.drop_nulls()
    rows = rows.with_columns(hash=hashed(normalised("headline"))).sort("hash", "headline", "body")
    if "split" not in rows:
        # By the headline alone, so that an article keeps its side when others are added.
        is_held_out = pl.col("hash").str.head(4).str.to_integer(base=16) % 10 == 0
        split = pl.when(is_held_out).then(pl.lit("test")).otherwise(pl.lit("train"))
        rows = rows.with_columns(split=split)
    return rows.drop("hash"), cells.height - len(rows)


def unseen(rows: pl.DataFrame, seen: pl.DataFrame) -> pl.DataFrame:
    """Without those that share a headline or an opening with a row of `seen`, or an earlier one."""
    keys = normalised("headline"), normalised("body").str.head(_LETTERS_OF_A_COPY)
    return rows.filter(
        ~key.is_in(seen.select(key).to_series().implode()) & key.is_first_distinct() for key in keys
    )


def held_apart(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Train, dev and test."""
    train, dev, test = (rows.filter(split=name) for name in ("train", "dev", "test"))
    dev, test = unseen(dev, train), unseen(test, pl.concat([train, dev]))
    if min(len(train), len(test)) < FEWEST_ARTICLES:
        raise InputError(
            f"There are {counted(len(train), 'article')} to train on and {len(test):,} to hold out "
            f"that repeat none of them. Each side needs {FEWEST_ARTICLES} or more. A tenth is held "
            "out, unless a split column says train or test."
        )
    return train, dev, test


def _lines(source: Source) -> pl.Series:
    if not (is_path(source) and Path(source).name.lower().endswith(".txt")):
        return Cells(read_table(source, Layout((_HEADLINE,)), "The headlines")).text("headline")
    spool = opened(source).as_utf8()
    try:
        return pl.Series(spool.path.read_text(encoding="utf-8-sig").splitlines(), dtype=pl.String)
    except UnicodeDecodeError as error:
        raise not_text(spool.name) from error


def read_headlines(given: str | Sequence[str], source: Source) -> list[str]:
    """Those that are given, then those of a table or of a .txt file with one a line."""
    lines = pl.Series([given] if isinstance(given, str) else list(given), dtype=pl.String)
    if source is not None:
        lines = pl.concat([lines, _lines(source)])
    found = pl.select(_one_line(pl.lit(lines)).replace("", None).drop_nulls()).to_series()
    if len(found) > MOST_HEADLINES or (found.is_empty() and (len(lines) or source is not None)):
        raise InputError(f"Give 1 to {MOST_HEADLINES:,} headlines, not {len(found):,}.")
    return found.to_list()
