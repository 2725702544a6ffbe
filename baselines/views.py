"""The ways in which linear models see a row: as n-grams, as metadata and as an encoder's vector."""

from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.model import Learned
from seqbench.baselines.texts import plain_texts
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf, side_by_side
lazy from seqbench.baselines.neural.encoder import TextEncoder

#: The inputs that describe who said a text, and where.
METADATA = ("subjects", "speaker", "job", "state", "party", "context")
_WORDS = {"longest": 2, "token_pattern": r"[#@]?\w+(?:'\w+)?|[!?]", "max_features": 100_000}
_LETTERS = {"shortest": 2, "longest": 5, "analyzer": "char_wb", "max_features": 50_000}
# Letters help with hashtags and slips, and cost too much time in longer texts.
_LONGEST_SHORT_TEXT = 300


def metadata_items(rows: pl.DataFrame) -> pl.Series:
    """Each row's items, such as `speaker=a-name`. A place is taken word by word."""

    def items(name: str) -> pl.Expr:
        column = pl.col(name)
        if rows.schema[name] != pl.List(pl.String):
            column = column.cast(pl.String).str.extract_all(r"\w+" if name == "context" else ".+")
        item = pl.element().str.to_lowercase().str.replace_all(r"\W+", "-").str.strip_chars("-")
        return column.fill_null([]).list.eval(f"{name}=" + item)

    present = [items(name) for name in METADATA if name in rows]
    none = pl.Series([[]] * len(rows), dtype=pl.List(pl.String))
    return rows.select(pl.concat_list(present)).to_series() if present else none


def _texts(rows: pl.DataFrame, view: str) -> pl.Series:
    # Never empty, so that there is always a term.
    return "- " + metadata_items(rows).list.join(" ") if view == "metadata" else plain_texts(rows)


def fit_ngrams(
    rows: pl.DataFrame, metadata: bool = False, letters: bool = True
) -> tuple[Learned, Any]:
    views: dict[str, dict[str, Any]] = {"words": _WORDS}
    if letters and np.mean(plain_texts(rows).str.len_chars().to_numpy()) <= _LONGEST_SHORT_TEXT:
        views["letters"] = _LETTERS
    if metadata and set(METADATA) & set(rows.columns):
        views["metadata"] = {"token_pattern": r"\S+"}
    fitted = {
        view: fit_tfidf(_texts(rows, view), sublinear_tf=True, min_df=1 + (len(rows) > 500), **how)
        for view, how in views.items()
    }
    matrix = side_by_side(*(matrix for _, matrix in fitted.values()))
    return {view: learned for view, (learned, _) in fitted.items()}, matrix


def ngrams(learned: Learned, rows: pl.DataFrame) -> Any:
    return side_by_side(*(apply_tfidf(learned[view], _texts(rows, view)) for view in learned))


def vectors(rows: pl.DataFrame, encoder: str, learned: Learned) -> Any:
    """The first call notes the encoder's digest in `learned`, and later ones hold it to that."""
    reader = TextEncoder(encoder, learned.get("encoder"))
    learned["encoder"] = reader.digest
    return reader.encode(plain_texts(rows).to_list()).astype(np.float32)
