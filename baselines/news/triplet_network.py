"""A CNN with self-attention that embeds a text, and its three losses."""

import numpy as np
import torch
from torch import Tensor, nn

from seqbench.baselines.neural.batching import within_budget
from seqbench.baselines.neural.layers import masked_softmax, trimmed
from seqbench.baselines.neural.words import PADDING, WordRows
from seqbench.benchmarks.item_lists import Matrix

_HEADS, _TOKENS_A_BATCH = 2, 8192
#: The classifiers read unit vectors, which are too short to give sure answers unscaled.
_SHARPNESS = 8


class TripletNetwork(nn.Module):
    def __init__(
        self, words: int, width: int, categories: int, tags: int, attention: bool, dropout: float
    ) -> None:
        super().__init__()
        self.embedding, self.dropout = nn.Embedding(words, width, PADDING), nn.Dropout1d(dropout)
        self.convolution = nn.Conv1d(width, width, 3, padding=1)
        self.attention = (
            nn.Sequential(nn.Linear(width, 32), nn.Tanh(), nn.Linear(32, _HEADS))
            if attention
            else None
        )
        self.category, self.tags = nn.Linear(width, categories + 1), nn.Linear(width, tags + 1)

    def forward(self, rows: WordRows) -> Tensor:
        numbers = trimmed(rows)
        mask, words = numbers != PADDING, self.dropout(self.embedding(numbers))
        # The residual path keeps names and other rare words apart from the first step on.
        states = words + self.convolution(words.mT).mT.tanh() / 4
        scores = self.attention(states).mT if self.attention else mask[:, None] * 0
        pooled = masked_softmax(scores, mask[:, None]).mean(1, keepdim=True) @ states.float()
        return nn.functional.normalize(pooled[:, 0].float())

    @torch.inference_mode()
    def vectors(self, rows: WordRows) -> Matrix:
        found = np.empty((len(rows), self.embedding.embedding_dim), np.float32)
        for batch in within_budget((rows != PADDING).sum(1), _TOKENS_A_BATCH):
            found[batch] = self(rows[batch]).cpu().numpy()
        return found

    def category_loss(self, vectors: Tensor, categories: Tensor) -> Tensor:
        """An article with no category has -1."""
        logits = self.category(vectors * _SHARPNESS)
        losses = nn.functional.cross_entropy(logits, categories, ignore_index=-1, reduction="none")
        return losses.mean()

    def tag_loss(self, vectors: Tensor, tags: Tensor) -> Tensor:
        shares = nn.functional.pad(tags / tags.sum(1, keepdim=True).clamp(min=1), (0, 1))
        return nn.functional.cross_entropy(self.tags(vectors * _SHARPNESS), shares)


def triplet_loss(cosines: Tensor, margin: float) -> Tensor:
    """Each lead against its own text, on the diagonal, and the batch's hardest other text."""
    own = torch.eye(len(cosines), dtype=torch.bool, device=cosines.device)
    return (margin - cosines.diagonal() + cosines.masked_fill(own, -2).amax(1)).relu().mean()
