"""From a history to a vector for each next step, by an LSTM or a temporal CNN."""

import torch
from torch import Tensor, nn

from seqbench.baselines.next_item.moments import ASPECTS
lazy from seqbench.baselines.next_item.networks import HistorySettings

_KERNEL, _DILATIONS = 3, (1, 3, 9)
#: How often training hides an aspect of the context, as a request may not give it.
_UNKNOWN_SHARE = 0.15
_FIRST_TASTE = 3.0


class _CausalBlock(nn.Module):
    def __init__(self, width: int, dilation: int, dropout: float) -> None:
        super().__init__()
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        self.pad = nn.ConstantPad1d(((_KERNEL - 1) * dilation, 0), 0)
        self.convolution = nn.Conv1d(width, width, _KERNEL, dilation=dilation)

    def forward(self, steps: Tensor) -> Tensor:
        found: Tensor = self.dropout(self.convolution(self.pad(self.norm(steps).mT)).mT.relu())
        return steps + found


class HistoryNetwork(nn.Module):
    def __init__(self, settings: HistorySettings, items: int, values: int) -> None:
        super().__init__()
        self.settings, self.values, width = settings, values, settings.width
        self.items, self.feedback = nn.Embedding(items, width), nn.Embedding(2, width)
        self.moments = nn.Embedding(ASPECTS * values, width)
        for embedding in (self.feedback, self.moments):
            nn.init.zeros_(embedding.weight)
        self.bias, self.dropout = nn.Parameter(torch.zeros(items)), nn.Dropout(settings.dropout)
        self.reader: nn.Module = (
            nn.LSTM(width, width, batch_first=True)
            if settings.reader == "lstm"
            else nn.Sequential(*(_CausalBlock(width, d, settings.dropout) for d in _DILATIONS))
        )
        self.out = nn.Linear(width, width)
        nn.init.zeros_(self.out.weight)
        self.taste = nn.Parameter(torch.tensor(_FIRST_TASTE))

    def _moment(self, aspects: Tensor) -> Tensor:
        if self.training:
            aspects = aspects * (torch.rand(aspects.shape, device=aspects.device) > _UNKNOWN_SHARE)
        first = torch.arange(ASPECTS, device=aspects.device) * self.values
        moment: Tensor = self.moments(aspects * self.settings.context + first).sum(-2)
        return moment

    def forward(self, items: Tensor, liked: Tensor, moments: Tensor, coming: Tensor) -> Tensor:
        """Rows are padded on the right, which no step sees. `coming` is the next step's context."""
        vectors = self.items(items)
        read = self.reader(self.dropout(vectors + self.feedback(liked) + self._moment(moments)))
        states = read[0] if isinstance(read, tuple) else read
        # The reader corrects the mean of the items so far, which small logs do not teach it.
        taste = self.taste * nn.functional.normalize(vectors.cumsum(1), dim=-1)
        # As a factor, a context can change what a history means, and not only favour some items.
        moment = self._moment(coming)
        wishes: Tensor = taste + self.out((self.dropout(states) * (1 + moment) + moment).tanh())
        return wishes.float()

    def paired(self, wishes: Tensor, items: Tensor) -> Tensor:
        """Each wish's score for its own item."""
        scores: Tensor = (wishes * self.items(items)).sum(-1) + self.bias[items]
        return scores

    def against(self, wishes: Tensor, items: Tensor | slice) -> Tensor:
        return torch.addmm(self.bias[items], wishes, self.items.weight[items].T).float()
