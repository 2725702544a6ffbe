"""The branch LSTM's network, and its training."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from seqbench.baselines.linear import balancing
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, padded, shuffled_batches, within_budget
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.training import Stage, train, weights_of
from seqbench.baselines.stance.threads import branches
from seqbench.benchmarks.arrays import Floats, Ints
lazy from seqbench.baselines.stance.branch_lstm import Settings

_TWEETS_READ_AT_ONCE = 4096


class BranchNetwork(nn.Module):
    def __init__(self, settings: Settings, width: int, labels: int) -> None:
        super().__init__()
        self.settings, hidden = settings, settings.hidden
        self.noise = nn.Dropout(settings.dropout / 2)
        self.lstm = nn.LSTM(width, hidden, batch_first=True)
        self.decide = nn.Sequential(
            nn.Linear(hidden, hidden),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            nn.Linear(hidden, labels),
        )

    def forward(self, features: Tensor) -> Tensor:
        return Tensor.float(self.decide(self.lstm(self.noise(features))[0]))


class Branches:
    def __init__(self, features: Floats, parent: Ints) -> None:
        self.features = torch.tensor(features, dtype=torch.float32, device=best_device())
        self.paths = branches(parent)
        self.lengths = np.array(list(map(len, self.paths)))

    def read(self, network: BranchNetwork, batch: Rows) -> tuple[Tensor, Tensor]:
        """The tweets on these branches, and their scores."""
        rows, mask = (part.to(best_device()) for part in padded([self.paths[at] for at in batch]))
        return rows[mask], network(self.features[rows])[mask]

    @torch.inference_mode()
    def scores(self, network: BranchNetwork) -> Floats:
        """A tweet has the same past on each of its branches, and so the same scores."""
        batches = within_budget(self.lengths, _TWEETS_READ_AT_ONCE)
        rows, scores = (
            torch.cat(p).cpu() for p in zip(*(self.read(network, b) for b in batches), strict=True)
        )
        _, firsts = np.unique(rows.numpy(), return_index=True)
        return np.asarray(scores.numpy()[firsts], np.float64)


def fit_branches(
    network: BranchNetwork,
    own: Branches,
    codes: Ints,
    dev_score: Callable[[], float],
    context: Context,
) -> Learned:
    settings, truth = network.settings, torch.tensor(codes, device=best_device())
    # A tweet counts once, however many branches pass through it.
    shares = balancing(codes, settings.balance) / np.bincount(np.concatenate(own.paths))
    worth = torch.tensor(shares, dtype=torch.float32, device=best_device())

    def batches(random: np.random.Generator) -> list[Rows]:
        return shuffled_batches(np.arange(len(own.paths)), own.lengths, settings.batch_size, random)

    def loss(batch: Rows) -> Tensor:
        rows, scores = own.read(network, batch)
        missed = nn.functional.cross_entropy(scores, truth[rows], reduction="none")
        return (missed * worth[rows]).sum() / settings.batch_size

    stage = Stage("branches", batches, loss, settings.epochs, settings.learning_rate, dev_score, 6)
    train(network, stage, context)
    return weights_of(network)
