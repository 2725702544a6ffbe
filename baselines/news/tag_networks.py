"""Networks that end in a softmax over the tags, and their training."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
from seqbench.baselines.news.tagging import Sparse
from seqbench.benchmarks.item_lists import Matrix

_BATCH_SIZE = 128


def on_device(array: Any) -> Tensor:
    return torch.as_tensor(array, device=best_device())


def random_batches(count: int, size: int, random: np.random.Generator) -> list[Rows]:
    return np.array_split(random.permutation(count), -(-count // size))


def weighted_sums(rows: Sparse, vectors: Tensor) -> Tensor:
    """`rows @ vectors`."""
    columns, starts = (on_device(part).long() for part in (rows.indices, rows.indptr[:-1]))
    weights = on_device(rows.data).to(vectors.dtype)
    return nn.functional.embedding_bag(
        columns, vectors, starts, mode="sum", per_sample_weights=weights
    )


class BagOfSubwords(nn.Module):
    """A text is the mean of its words, and a word the mean of its own vector and its subwords'."""

    def __init__(self, pieces: int, width: int, tags: int, dropout: float = 0) -> None:
        super().__init__()
        self.pieces = nn.Parameter(torch.empty(pieces, width).uniform_(-1 / width, 1 / width))
        self.output = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, tags))

    def forward(self, words: Sparse, pieces: Sparse) -> Tensor:
        met = np.union1d(words.indices, [0])
        texts = weighted_sums(words[:, met], weighted_sums(pieces[met], self.pieces))
        logits: Tensor = self.output(texts)
        return logits


class VectorHead(nn.Module):
    def __init__(self, width: int, hidden: int, tags: int, dropout: float = 0) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(nn.Dropout(dropout / 2), nn.Linear(width, hidden), nn.GELU()),
            *(nn.Dropout(dropout), nn.Linear(hidden, tags)),
        )

    def forward(self, vectors: Matrix) -> Tensor:
        # The entries of a unit vector are too small for the usual first weights.
        logits: Tensor = self.layers(on_device(vectors).float() * vectors.shape[1] ** 0.5 / 2)
        return logits


def fit_softmax(
    name: str,
    build: Callable[[], nn.Module],
    inputs: Callable[[Rows], tuple[Any, ...]],
    truth: Sparse,
    epochs: int,
    learning_rate: float,
    context: Context,
) -> Learned:
    """Each of an article's tags is a target in turn, and the rate falls to zero, as in fastText."""
    network = seeded(build, context.seed)

    def loss(rows: Rows) -> Tensor:
        return nn.functional.cross_entropy(network(*inputs(rows)), on_device(truth[rows].toarray()))

    batches = partial(random_batches, truth.shape[0], _BATCH_SIZE)
    train(network, Stage(name, batches, loss, epochs, learning_rate, anneal=True), context)
    return weights_of(network)


@torch.inference_mode()
def log_chances(build: Callable[[], nn.Module], weights: Learned, *inputs: Any) -> Matrix:
    return np.asarray(restored(build, weights)(*inputs).float().log_softmax(1).cpu().numpy())
