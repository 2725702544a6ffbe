"""A shared reader under the labels of several tasks. The main task's set is the first."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.readers import Reader, Texts
lazy from seqbench.baselines.transfer.multi_task import Settings

_LABEL_WIDTH = 16


class MultiTaskNetwork(nn.Module):
    def __init__(self, settings: Settings, set_of_label: list[int]) -> None:
        super().__init__()
        sets, hidden = max(set_of_label) + 1, settings.hidden
        self.member = nn.Buffer(torch.eye(sets)[set_of_label].T.bool(), persistent=False)
        self.main_labels = set_of_label.count(0)
        self.reader = Reader(settings)
        self.condition = nn.Linear(hidden, 2 * hidden)
        width = _LABEL_WIDTH if settings.label_embeddings else hidden
        self.project = nn.Linear(hidden, width) if settings.label_embeddings else nn.Identity()
        #: With label embeddings, the rows of this weight are the labels' places in one space.
        self.labels = nn.Linear(width, len(set_of_label))
        self.labels.weight.data *= 0.1
        self.transfer = nn.Sequential(
            nn.Linear(sets * width, hidden), nn.ReLU(), nn.Linear(hidden, self.main_labels)
        )

    def placed(self, texts: Texts, targets: Texts) -> Tensor:
        """Each pair's place in the space of the labels."""
        scale, shift = self.condition(self.reader(targets)).chunk(2, -1)
        hidden = self.reader(texts) * (1 + scale) + shift
        return Tensor.float(self.project(hidden))

    def forward(self, texts: Texts, targets: Texts) -> Tensor:
        """A score for every label of every set."""
        return Tensor.float(self.labels(self.placed(texts, targets)))

    def within(self, scores: Tensor, sets: Tensor) -> Tensor:
        return scores.masked_fill(~self.member[sets], -1e9)

    def transferred(self, scores: Tensor) -> Tensor:
        """The main task's scores, from each set's mean label embedding under its own chances."""
        chances = scores.detach()[:, None].masked_fill(~self.member, -1e9).softmax(-1)
        embeddings = nn.functional.normalize(self.labels.weight.detach())
        return Tensor.float(self.transfer((chances @ embeddings).flatten(1)))
