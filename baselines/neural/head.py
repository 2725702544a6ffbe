"""A small network that scores an encoder's vectors."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import numpy as np
import torch
from torch import nn

from seqbench.baselines.model import Answers, Context, Learned
from seqbench.baselines.neural.batching import Rows
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.encoder import Vectors
from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
from seqbench.benchmarks.arrays import Floats

_BATCH_SIZE = 128


class HeadSettings(Protocol):
    @property
    def hidden(self) -> int: ...
    @property
    def dropout(self) -> float: ...
    @property
    def learning_rate(self) -> float: ...


def _head(width: int, hidden: int, dropout: float = 0) -> nn.Module:
    return nn.Sequential(
        nn.Linear(width, hidden), nn.GELU(), nn.Dropout(dropout), nn.Linear(hidden, 1)
    )


def _odds(head: nn.Module, vectors: Vectors) -> torch.Tensor:
    inputs = torch.from_numpy(vectors).to(best_device(), torch.float32)
    # The entries of a unit vector are too small for the usual first weights.
    odds: torch.Tensor = head(inputs * vectors.shape[1] ** 0.5 / 2)
    return odds[:, 0].float()


@torch.inference_mode()
def _all_odds(head: nn.Module, vectors: Vectors) -> Floats:
    return np.asarray(_odds(head, vectors).cpu().numpy(), np.float64)


def head_log_odds(weights: Learned, vectors: Vectors) -> Floats:
    hidden, width = weights["0.weight"].shape
    return _all_odds(restored(partial(_head, width, hidden), weights), vectors)


def fit_head(
    name: str,
    vectors: Vectors,
    targets: Floats,
    dev: tuple[Vectors, Callable[[Answers], float]],
    start: Learned | None,
    epochs: int,
    settings: HeadSettings,
    context: Context,
) -> Learned:
    """`targets` are chances from 0 to 1. `start` holds weights to go on from."""
    build = partial(_head, vectors.shape[1], settings.hidden, settings.dropout)
    head = restored(build, start) if start else seeded(build, context.seed)
    truth = torch.tensor(targets, dtype=torch.float32, device=best_device())
    dev_vectors, score = dev

    def batches(random: np.random.Generator) -> list[Rows]:
        return np.array_split(random.permutation(len(vectors)), -(-len(vectors) // _BATCH_SIZE))

    def loss(rows: Rows) -> torch.Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            _odds(head, vectors[rows]), truth[rows]
        )

    def dev_score() -> float:
        return score(_all_odds(head, dev_vectors))

    train(head, Stage(name, batches, loss, epochs, settings.learning_rate, dev_score), context)
    return weights_of(head)
