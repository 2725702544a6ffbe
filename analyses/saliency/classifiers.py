"""Texts as word numbers in batches of one length, and the training of a classifier on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor

from seqbench.analyses.saliency.networks import Classifier
from seqbench.baselines.model import Context
from seqbench.baselines.neural.batching import Rows
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.layers import trimmed
from seqbench.baselines.neural.training import Stage, train
from seqbench.baselines.neural.words import WordRows, numbered
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.metrics.f1 import Confusion

_BATCH_SIZE, _LEAST_STEPS = 64, 200


@dataclass(frozen=True)
class Texts:
    #: A row a text, padded on the right.
    words: WordRows
    lengths: Ints
    labels: Ints

    @classmethod
    def of(cls, rows: pl.DataFrame, vocabulary: list[str], labels: Sequence[str]) -> Texts:
        return cls(
            numbered(rows["words"], vocabulary),
            rows["words"].list.len().cast(int).to_numpy(),
            np.array([labels.index(label) for label in rows["label"]]),
        )

    @property
    def present(self) -> npt.NDArray[np.bool_]:
        return np.arange(self.words.shape[1]) < self.lengths[:, None]

    def batches(self, size: int = _BATCH_SIZE, order: Rows | None = None) -> list[Rows]:
        rows = np.arange(len(self.lengths)) if order is None else order
        alike = (rows[self.lengths[rows] == length] for length in np.unique(self.lengths))
        return [batch for part in alike for batch in np.array_split(part, -(-len(part) // size))]

    def vectors(self, network: Classifier, rows: Rows) -> Tensor:
        vectors: Tensor = network.embedding(trimmed(self.words[rows]))
        return vectors


@torch.no_grad()
def activations(network: Classifier, texts: Texts, kept: Floats | None = None) -> list[Floats]:
    """Each layer's, with the logits last. Where `kept` is 0, a word's vector is zero."""
    batches, found = texts.batches(), []
    for rows in batches:
        vectors = texts.vectors(network, rows)
        if kept is not None:
            vectors = vectors * vectors.new_tensor(kept[rows, : vectors.shape[1], None])
        layers = network.layers(vectors)
        found.append([*layers, network.head(layers[-1])])
    order = np.argsort(np.concatenate(batches))
    return [torch.cat(parts).cpu().double().numpy()[order] for parts in zip(*found, strict=True)]


def macro_f1(network: Classifier, texts: Texts, kept: Floats | None = None) -> float:
    said = activations(network, texts, kept)[-1].argmax(1)
    return Confusion(np.zeros_like(said), texts.labels, said).macro_f1().value or 0.0


def fit(name: str, network: Classifier, texts: Texts, dev: Texts, seed: int) -> None:
    def batches(random: np.random.Generator) -> list[Rows]:
        found: list[Rows] = []
        while len(found) < _LEAST_STEPS // network.epochs:  # a small set is gone through again
            found += texts.batches(order=random.permutation(len(texts.labels)))
        return [found[at] for at in random.permutation(len(found))]

    def loss(rows: Rows) -> Tensor:
        labels = torch.tensor(texts.labels[rows], device=best_device())
        logits = network(texts.vectors(network, rows))
        # Every text weighs the same, also in the small batch of a rare length.
        return torch.nn.functional.cross_entropy(logits, labels, reduction="sum") / _BATCH_SIZE

    stage = Stage(
        name,
        batches,
        loss,
        network.epochs,
        network.learning_rate,
        lambda: macro_f1(network, dev),
        patience=1,
        anneal=True,
    )
    train(network, stage, Context(find_task("custom/labels"), seed))
