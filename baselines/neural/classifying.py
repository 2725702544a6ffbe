"""Trains and runs a network that gives each row one of some labels."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from seqbench.baselines.linear import balancing, likeliest
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, shuffled_batches, within_budget
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.layers import trimmed
from seqbench.baselines.neural.training import Stage, train, weights_of
from seqbench.baselines.neural.words import FIRST_WORD, PADDING, WordRows
from seqbench.baselines.reading.embeddings import pretrained_vectors
from seqbench.benchmarks.arrays import Floats

#: A network's arguments, each with a row of word numbers for every example.
type Inputs = Sequence[WordRows]

_WORDS_READ_AT_ONCE = 16_384


class Schedule(Protocol):
    @property
    def batch_size(self) -> int: ...
    @property
    def epochs(self) -> int: ...
    @property
    def learning_rate(self) -> float: ...


def start_from_encoder(embed: nn.Embedding, vocabulary: list[str], encoder: str | None) -> None:
    if encoder and vocabulary:
        vectors = torch.from_numpy(pretrained_vectors(vocabulary, encoder, embed.embedding_dim))
        embed.weight.data[FIRST_WORD:, : vectors.shape[1]] = vectors


def _lengths(inputs: Inputs) -> Rows:
    return np.asarray((inputs[0] != PADDING).sum(1))


def _scores(network: nn.Module, inputs: Inputs, rows: Rows) -> Tensor:
    return Tensor.float(network(*(trimmed(words[rows]) for words in inputs)))


@torch.inference_mode()
def label_scores(network: nn.Module, inputs: Inputs) -> Floats:
    batches = within_budget(_lengths(inputs), _WORDS_READ_AT_ONCE)
    scores = torch.cat([_scores(network, inputs, rows) for rows in batches]).cpu().numpy()
    return np.asarray(scores[np.argsort(np.concatenate(batches))], np.float64)


def fit_classifier(
    network: nn.Module,
    read: Callable[[pl.DataFrame], Inputs],
    parts: tuple[pl.DataFrame, pl.DataFrame],
    schedule: Schedule,
    context: Context,
    balance: float = 0,
) -> Learned:
    """`parts` are train and dev. The network scores the sorted labels of train."""
    (rows, dev), device = parts, best_device()
    inputs, dev_inputs, score = read(rows), read(dev), context.scorer(dev)
    labels, codes = np.unique(rows["label"].to_numpy(), return_inverse=True)
    truth = torch.tensor(codes, device=device)
    worth = torch.tensor(balancing(codes, balance), dtype=torch.float32, device=device)

    def batches(random: np.random.Generator) -> list[Rows]:
        return shuffled_batches(np.arange(len(rows)), _lengths(inputs), schedule.batch_size, random)

    def loss(at: Rows) -> Tensor:
        missed = nn.functional.cross_entropy(
            _scores(network, inputs, at), truth[at], reduction="none"
        )
        return (missed * worth[at]).mean()

    def dev_score() -> float:
        return score(likeliest(labels.tolist(), label_scores(network, dev_inputs)))

    stage = Stage("labels", batches, loss, schedule.epochs, schedule.learning_rate, dev_score)
    train(network, stage, context)
    return weights_of(network)
