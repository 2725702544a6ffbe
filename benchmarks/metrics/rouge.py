"""ROUGE F1 as Google's rouge-score has it by default: no stemming, each text as one sentence."""

import numpy as np
import polars as pl
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from seqbench.benchmarks.arrays import Floats, Ints, run_starts


def words(texts: pl.Expr) -> pl.Expr:
    return texts.str.to_lowercase().str.extract_all("[a-z0-9]+")


def _shared(keys: Ints, is_given: Ints, rows: int, per_row: int) -> Floats:
    """For each row, the size of the overlap of two bags. A key is row * per_row + item."""
    both = np.sort(keys * 2 + is_given)
    if not len(both):
        return np.zeros(rows)
    starts = np.flatnonzero(run_starts(both >> 1))
    given = np.add.reduceat(both & 1, starts)
    least = np.minimum(given, np.diff(starts, append=len(both)) - given)
    return np.asarray(np.bincount((both[starts] >> 1) // per_row, least, rows), np.float64)


def _f1(shared: Floats, sizes: Ints) -> Floats:
    return np.asarray(2 * shared / np.maximum(sizes.reshape(2, -1).sum(0), 1))


def _batch(references: pl.Series, given: pl.Series) -> Floats:
    rows = len(references)
    tokens = pl.concat([references, given]).to_frame("text").select(words(pl.col("text")))["text"]
    lengths = tokens.list.len().to_numpy().astype(np.int64)
    hashes = tokens.explode().drop_nulls().hash().to_numpy()
    distinct, word = np.unique(hashes, return_inverse=True)
    text, size = np.repeat(np.arange(2 * rows), lengths), max(1, len(distinct))
    side, row = np.divmod(text, rows)
    pair = np.flatnonzero(text[1:] == text[:-1])
    keys = row * size + word
    pairs = _shared(keys[pair] * size + word[pair + 1], side[pair], rows, size * size)
    sequences = np.split(word.astype(np.uint32), np.cumsum(lengths)[:-1])
    # A word becomes one character, which rapidfuzz compares 64 at a time.
    spelled = [part.tobytes().decode("utf-32-le", "surrogatepass") for part in sequences]
    common = cpdist(spelled[:rows], spelled[rows:], scorer=LCSseq.similarity, dtype=np.float64)
    return np.stack(
        [
            _f1(_shared(keys, side, rows, size), lengths),
            _f1(pairs, (lengths - 1).clip(0)),
            _f1(np.asarray(common, np.float64), lengths),
        ]
    )


#: So many bytes hold fewer distinct words than Unicode has characters.
MOST_BYTES_A_PAIR = 1 << 20


def rouge(references: pl.Series, given: pl.Series) -> Floats:
    """ROUGE-1, ROUGE-2 and ROUGE-L, with a column for each pair of texts."""
    sizes = (references.str.len_bytes() + given.str.len_bytes()).to_numpy().astype(np.int64) + 32
    starts = np.flatnonzero(run_starts(np.cumsum(sizes) // MOST_BYTES_A_PAIR)).tolist()
    ends = [*starts[1:], len(sizes)]
    return np.hstack(
        [_batch(references[a:b], given[a:b]) for a, b in zip(starts, ends, strict=True)]
    )
