"""Array types, and dense integer codes for values."""

import numpy as np
import numpy.typing as npt
import polars as pl

type Floats = npt.NDArray[np.float64]
type Ints = npt.NDArray[np.integer]
type Keys = npt.NDArray[np.uint64]
type Bools = npt.NDArray[np.bool_]


def factorize(values: pl.Series) -> tuple[Ints, pl.Series]:
    """A code for each value, and the sorted distinct values that the codes index."""
    distinct = values.unique().sort()
    if values.dtype == pl.String and not distinct.has_nulls():
        return values.cast(pl.Enum(distinct)).to_physical().to_numpy(), distinct
    return distinct.search_sorted(values).to_numpy(), distinct


def dense(keys: Ints) -> tuple[Ints, Ints]:
    """As `factorize`, for integers that are not negative."""
    if keys.max(initial=0) > 4 * len(keys) + 1024:
        distinct, codes = np.unique(keys, return_inverse=True)
        return codes, distinct
    present = np.bincount(keys) > 0
    return (np.cumsum(present) - 1)[keys], np.flatnonzero(present)


def sums(codes: Ints, weights: npt.ArrayLike, size: int = 0) -> Floats:
    return np.bincount(codes, np.asarray(weights), size).astype(np.float64, copy=False)


def unit[A: np.floating](vectors: npt.NDArray[A]) -> npt.NDArray[A]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12))


def run_starts(*sorted_keys: npt.NDArray[np.number]) -> Bools:
    """Where a run of rows that agree in every key begins."""
    starts = np.zeros(len(sorted_keys[0]), bool)
    starts[:1] = True
    for keys in sorted_keys:
        starts[1:] |= keys[1:] != keys[:-1]
    return starts


def places_in(keys: Keys, known: Keys) -> Ints:
    """Where each hash stands in `known`, or -1, in a third of the time that a join takes."""
    if not len(known):
        return np.full(len(keys), -1, np.int32)
    bits = (8 * len(known)).bit_length()
    slots, numbers = (known >> 64 - bits).view(np.int64), np.arange(len(known), dtype=np.int32)
    table = np.full(1 << bits, -1, np.int32)
    table[slots] = numbers
    found = table.take((keys >> 64 - bits).view(np.int64))
    missed = np.flatnonzero((known.take(found) != keys) & (found >= 0))
    found[missed] = -1
    if len(crowded_out := numbers[table[slots] != numbers]):
        crowded_out = crowded_out[known[crowded_out].argsort()]
        nearest = crowded_out.take(known[crowded_out].searchsorted(keys[missed]), mode="clip")
        found[missed] = np.where(known[nearest] == keys[missed], nearest, -1)
    return found


def sort_with_order(keys: Keys) -> tuple[Keys, Ints]:
    """The keys in order, and a stable `argsort` of them, at a third of its time.

    NumPy sorts plain integers fastest, so the row number rides in place of a key's low bits.
    """
    bits = len(keys).bit_length()
    packed = keys >> bits
    packed <<= bits
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    order = packed.astype(np.uint32)
    order &= (1 << bits) - 1
    packed >>= bits
    shares_high_bits = ~run_starts(packed)
    del packed
    ordered = keys[order]
    if (ordered[1:] < ordered[:-1]).any():
        shares_high_bits[:-1] |= shares_high_bits[1:]
        close = np.flatnonzero(shares_high_bits)
        mended = close[np.argsort(ordered[close], kind="stable")]
        ordered[close], order[close] = ordered[mended], order[mended]
    return ordered, order
