"""Batches of sequences of about one length, so that little work goes into padding."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
import torch

type Rows = npt.NDArray[np.intp]

_BATCHES_SORTED_TOGETHER = 32


def padded(sequences: Sequence[Sequence[int]], fill: int = 0) -> tuple[torch.Tensor, torch.Tensor]:
    """The sequences as one matrix at least one column wide, and the mask of real entries."""
    lengths = np.array([len(sequence) for sequence in sequences])
    mask = np.arange(lengths.max(initial=1)) < lengths[:, None]
    values = np.full(mask.shape, fill, np.int64)
    if mask.any():
        values[mask] = np.concatenate(sequences)
    return torch.from_numpy(values), torch.from_numpy(mask)


def within_budget(lengths: npt.NDArray[np.integer], tokens: int) -> list[Rows]:
    """Longest first, each batch holding about `tokens` entries with its padding."""
    order = np.argsort(-lengths, kind="stable")
    batches, start = [], 0
    while start < len(order):
        longest: int = lengths.item(order.item(start))
        size = max(1, tokens // max(1, longest))
        batches.append(order[start : start + size])
        start += size
    return batches


def shuffled_batches(
    rows: Rows, lengths: npt.NDArray[np.integer], size: int, random: np.random.Generator
) -> list[Rows]:
    """Random batches of `rows` for one epoch, each of about one length."""
    rows = random.permutation(rows)
    batches = []
    for start in range(0, len(rows), size * _BATCHES_SORTED_TOGETHER):
        pool = rows[start : start + size * _BATCHES_SORTED_TOGETHER]
        by_length = lengths[pool].argsort(kind="stable")
        pool = pool[by_length]
        batches += np.split(pool, range(size, len(pool), size))
    return [batches[place] for place in random.permutation(len(batches))]


def masked_mean(values: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """The mean over the last axis but one, of the entries in `mask`; zero where there are none."""
    weights = mask.unsqueeze(-1)
    return (values * weights).sum(-2) / weights.sum(-2).clamp(min=1)
