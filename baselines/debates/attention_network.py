"""The network of Hansen et al. (2019): an LSTM with attention over words and their dependencies."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.layers import masked_softmax
from seqbench.baselines.neural.words import PADDING


class AttentionNetwork(nn.Module):
    def __init__(self, words: int, labels: int, width: int, hidden: int, dropout: float) -> None:
        """With no dependency `labels`, it reads the words alone."""
        super().__init__()
        self.labels = labels
        self.embed = nn.Embedding(words, width, PADDING)
        self.lstm = nn.LSTM(width + labels, hidden, batch_first=True)
        self.attend = nn.Linear(hidden, 1)
        self.dropout = nn.Dropout(dropout)
        self.score = nn.Sequential(nn.Linear(hidden, hidden), nn.ReLU(), nn.Linear(hidden, 1))

    def forward(self, words: Tensor, dependencies: Tensor) -> Tensor:
        """Log-odds that each sentence is check-worthy."""
        inputs = self.embed(words)
        if self.labels:
            one_hot = nn.functional.one_hot(dependencies, self.labels)
            inputs = torch.cat([inputs, one_hot.to(inputs.dtype)], -1)
        states, _ = self.lstm(inputs)
        weights = masked_softmax(self.attend(states)[..., 0], words != PADDING)
        odds: Tensor = self.score(self.dropout((weights[..., None] * states).sum(1)))
        return odds[:, 0].float()
