"""Picks sentences greedily for the overlap of their n-grams with a reference."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.metrics.rouge import words
from seqbench.core.progress import track

_ROWS_AT_ONCE = 1_000


def in_batches(rows: pl.DataFrame, doing: str) -> Iterator[pl.DataFrame]:
    yield from track(rows.iter_slices(_ROWS_AT_ONCE), doing, -(-len(rows) // _ROWS_AT_ONCE))


def grams(texts: pl.DataFrame, size: int = 1) -> pl.DataFrame:
    """A row for each n-gram of `text`, as `gram`, beside the other columns."""
    word = pl.element()
    gram = pl.concat_str([word.shift(-at) for at in range(size)], separator=" ")
    found = words(pl.col("text")) if size == 1 else words(pl.col("text")).list.eval(gram)
    return texts.select(pl.exclude("text"), gram=found).explode("gram").drop_nulls("gram")


def counts_in(texts: pl.Series, name: str, size: int = 1) -> pl.DataFrame:
    """`row`, `gram`, and how often the row's text holds it."""
    numbered = texts.alias("text").to_frame().with_row_index("row")
    return grams(numbered, size).group_by("row", "gram").len(name)


class Occurrences:
    """`table` has each n-gram of each row's sentences, with those of one kind and row together.

    Its `nth` counts them from 0. The worth of the n-th is what it adds to an extract that holds
    the n-gram n times already.
    """

    def __init__(self, sentences: pl.Series, size: int = 1) -> None:
        self.counts = sentences.list.len().to_numpy().astype(np.intp)
        texts = sentences.alias("text").to_frame().with_row_index("row")
        texts = texts.filter(pl.col("text").list.len() > 0).explode("text")
        place = pl.int_range(pl.len())
        self.table = (
            grams(texts.with_columns(sentence=place.over("row")), size)
            .group_by("row", "gram", maintain_order=True)
            .agg("sentence", nth=place)
            .explode("sentence", "nth")
        )

    def greedy(self, worth: Floats, wanted: Floats, most: int) -> list[list[int]]:
        """Adds the sentence that raises F1 most, while one does. `wanted` is a reference's size."""
        row, sentence, nth = (
            self.table[n].to_numpy().astype(np.intp) for n in ("row", "sentence", "nth")
        )
        rows, width = len(self.counts), int(self.counts.max(initial=1))
        cell, first = row * width + sentence, np.arange(len(row)) - nth
        # Repeats within a sentence take the places after those that the extract has used.
        is_new = (nth == 0) | (np.diff(cell, prepend=-1) != 0)
        within = np.arange(len(row)) - np.maximum.accumulate(np.arange(len(row)) * is_new)
        lengths = np.bincount(cell, minlength=rows * width).reshape(rows, width)
        free, picked = np.arange(width) < self.counts[:, None], np.zeros((rows, width), bool)
        overlap, length, best = np.zeros(rows), np.zeros(rows), np.full(rows, -1.0)
        for _ in range(most):
            used = np.bincount(first[picked.ravel()[cell]], minlength=len(row))
            gained = worth.take(first + used[first] + within, mode="clip") if len(row) else worth
            gains = np.bincount(cell, gained, rows * width).reshape(rows, width)
            f1 = 2 * (overlap[:, None] + gains) / ((wanted + length)[:, None] + lengths).clip(1)
            f1[~free | picked] = -1
            at = np.flatnonzero(f1.max(1) > best)
            pick = f1[at].argmax(1)
            picked[at, pick], best[at] = True, f1[at, pick]
            overlap[at], length[at] = overlap[at] + gains[at, pick], length[at] + lengths[at, pick]
        return [np.flatnonzero(flags).tolist() for flags in picked]


def in_reference(
    found: pl.DataFrame, references: pl.Series, size: int = 1
) -> tuple[Floats, Floats]:
    """For each occurrence whether its row's reference matches it, and the references' sizes."""
    held = counts_in(references, "held", size)
    counts = found.join(held, ["row", "gram"], "left", maintain_order="left")["held"].fill_null(0)
    sizes = np.bincount(held["row"], held["held"], len(references))
    return (found["nth"] < counts).to_numpy() * 1.0, np.asarray(sizes, np.float64)


def oracle(rows: pl.DataFrame, size: int, most: int) -> list[list[int]]:
    """The picks that reading the reference would give, for ROUGE of n-grams of this `size`."""
    picks = []
    for batch in in_batches(rows, "Finding the oracle's sentences"):
        found = Occurrences(batch["sentences"], size)
        picks += found.greedy(*in_reference(found.table, batch["reference"], size), most)
    return picks
