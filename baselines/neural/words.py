"""Texts as rows of word numbers, for networks that learn their own embeddings."""

import numpy as np
import numpy.typing as npt
import polars as pl

type WordRows = npt.NDArray[np.int32]

PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2


def words_of(texts: pl.Series, most: int) -> pl.Series:
    return texts.fill_null("").str.to_lowercase().str.extract_all(r"\w+|[!?$%]").list.head(most)


def vocabulary_of(words: pl.Series, size: int, least: int = 2) -> list[str]:
    """The most frequent of the words in a series of lists."""
    counts = (
        words.explode().alias("word").drop_nulls().value_counts().filter(pl.col("count") >= least)
    )
    return counts.sort("count", "word", descending=[True, False])["word"].head(size).to_list()


def numbered(words: pl.Series, vocabulary: list[str]) -> WordRows:
    """A row a list of words, padded on the right."""
    lengths = words.list.len().to_numpy()
    flat = words.explode().cast(pl.String).cast(pl.Enum(vocabulary), strict=False).to_physical()
    rows = np.zeros((len(words), lengths.max(initial=1)), np.int32)
    rows[np.arange(rows.shape[1]) < lengths[:, None]] = (
        flat.cast(pl.Int32) + FIRST_WORD
    ).fill_null(UNKNOWN)
    return rows
