"""Layers on which padding has no effect."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.words import PADDING, WordRows


def trimmed(rows: WordRows) -> Tensor:
    """A batch on the device, without the columns that are all padding."""
    width = max(1, int((rows != PADDING).any(0).sum()))
    return torch.from_numpy(rows[:, :width]).to(best_device(), torch.long)


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Over the last axis. All zero where the mask is."""
    return scores.float().masked_fill(~mask, -1e9).softmax(-1) * mask


def mirrored(vectors: Tensor, mask: Tensor) -> Tensor:
    """Each row's real entries in reverse, with the padding still on the right."""
    rows, width, _ = vectors.shape
    last = mask.sum(1, keepdim=True) - 1
    start = torch.arange(rows, device=mask.device)[:, None] * width
    places = start + (last - torch.arange(width, device=mask.device)) % width
    return vectors.flatten(0, 1).index_select(0, places.flatten()).view_as(vectors)


class BiLstm(nn.Module):
    """Each direction reads right-padded rows, which is far faster than packing them."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightwards = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftwards = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """The largest value of each state over the words, or zero if that is more."""
        backwards = mirrored(vectors, mask)
        states = [
            (lstm(read)[0] * mask[..., None]).max(1).values.relu()
            for lstm, read in ((self.rightwards, vectors), (self.leftwards, backwards))
        ]
        return torch.cat(states, -1)
