"""The network of Wang (2017)."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.layers import BiLstm
from seqbench.baselines.neural.words import PADDING
lazy from seqbench.baselines.claims.hybrid_cnn import Settings

_KERNELS, _ITEM_WIDTH, _ITEM_FILTERS = (2, 3, 4), 32, 32


def _filtered(convolve: nn.Module, vectors: Tensor) -> Tensor:
    """A result for each position, of the window that ends there."""
    filtered: Tensor = convolve(vectors.transpose(1, 2))[..., : vectors.shape[1]]
    return filtered.transpose(1, 2).relu()


class HybridNetwork(nn.Module):
    def __init__(self, settings: Settings, words: int, items: int, labels: int) -> None:
        super().__init__()
        self.has_metadata = settings.metadata
        self.embed = nn.Embedding(words, settings.width, PADDING)
        self.embed_item = nn.Embedding(items, _ITEM_WIDTH, PADDING)
        for embed in (self.embed, self.embed_item):
            embed.weight.data *= 0.1
        self.windows = nn.ModuleList(
            nn.Conv1d(settings.width, settings.filters, size, padding=size - 1) for size in _KERNELS
        )
        self.item_window = nn.Conv1d(_ITEM_WIDTH, _ITEM_FILTERS, 3, padding=2)
        self.item_lstm = BiLstm(_ITEM_FILTERS, _ITEM_FILTERS)
        self.dropout = nn.Dropout(settings.dropout)
        width = len(_KERNELS) * settings.filters + 2 * _ITEM_FILTERS * settings.metadata
        self.decide = nn.Linear(width, labels)

    def forward(self, words: Tensor, items: Tensor) -> Tensor:
        vectors, mask = self.embed(words), (words != PADDING)[..., None]
        parts = [self.dropout((_filtered(w, vectors) * mask).amax(1)) for w in self.windows]
        if self.has_metadata:
            filtered = _filtered(self.item_window, self.embed_item(items))
            parts.append(self.item_lstm(filtered, items != PADDING))
        scores: Tensor = self.decide(torch.cat(parts, -1))
        return scores
