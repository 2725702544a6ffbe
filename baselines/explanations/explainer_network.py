"""Two towers over a ruling's sentences: one picks, and one gives the verdict."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.batching import masked_mean
from seqbench.baselines.neural.layers import mirrored
from seqbench.baselines.neural.readers import Reader, Texts
lazy from seqbench.baselines.explanations.explainer import Settings

#: For each sentence: its length, and how far it is from the first and the last.
CUES = 3


class _Tower(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.reader = Reader(settings)
        width = 2 * settings.hidden + CUES + 2
        self.rightwards = nn.LSTM(width, settings.hidden, batch_first=True)
        self.leftwards = nn.LSTM(width, settings.hidden, batch_first=True)

    def forward(self, texts: Texts, cues: Tensor, mask: Tensor) -> Tensor:
        """The first text of each row is its claim."""
        flat = self.reader.pooled(texts)
        vectors = flat.new_zeros(*mask.shape, flat.shape[-1])
        vectors[mask] = flat
        hidden = self.reader.widened(vectors)
        whole = nn.functional.normalize(masked_mean(vectors, mask))
        likeness = vectors @ torch.stack([vectors[:, 0], whole], -1)
        steps = torch.cat([hidden, hidden * hidden[:, :1], cues, 5 * likeness], -1)
        backwards = mirrored(self.leftwards(mirrored(steps, mask))[0], mask)
        return torch.cat([self.rightwards(steps)[0], backwards], -1)


class ExplainerNetwork(nn.Module):
    def __init__(self, settings: Settings, verdicts: int) -> None:
        super().__init__()
        self.towers = nn.ModuleList(_Tower(settings) for _ in range(1 + settings.joint))
        size = len(self.towers)
        self.stitches = nn.Parameter(0.8 * torch.eye(size) + 0.2 / size)
        self.pick = nn.Linear(2 * settings.hidden, 1)
        self.judge = nn.Linear(2 * settings.hidden, max(1, verdicts))

    def forward(self, texts: Texts, cues: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds of each sentence, and the scores of the verdicts."""
        states = torch.stack([tower(texts, cues, mask) for tower in self.towers], -1)
        states = states @ self.stitches
        verdicts = self.judge(masked_mean(states[..., -1], mask))
        return self.pick(states[:, 1:, :, 0])[..., 0].float(), verdicts.float()
