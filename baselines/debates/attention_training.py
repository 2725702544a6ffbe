"""Fits and runs the attention network: word vectors, weak pretraining, then the task's labels."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import torch
from scipy.special import expit
from sklearn.neighbors import NearestNeighbors
from torch.nn.functional import binary_cross_entropy_with_logits

from seqbench.baselines.debates.attention_network import AttentionNetwork
from seqbench.baselines.debates.dependencies import dependencies, dependency_labels, sentence_words
from seqbench.baselines.debates.tfidf_ranker import fit_words, word_features
from seqbench.baselines.debates.word_vectors import word_vectors
from seqbench.baselines.linear import fit_logistic, log_odds
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, shuffled_batches, within_budget
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.layers import trimmed
from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
from seqbench.baselines.neural.words import FIRST_WORD, numbered, vocabulary_of
from seqbench.benchmarks.arrays import Bools, Floats
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.debates.claimbuster import CLAIMBUSTER
from seqbench.loaders.debates.speeches import SPEECHES
from seqbench.loaders.loader import Loader
from seqbench.loaders.own import own_loader
lazy from seqbench.baselines.debates.attention_lstm import Settings

_VOCABULARY, _WORDS_A_PREDICTION_BATCH = 15_000, 8_000


def _lower(words: pl.Series) -> pl.Series:
    return words.list.eval(pl.element().str.to_lowercase())


class Sentences:
    def __init__(self, texts: pl.Series, settings: Settings, vocabulary: list[str]) -> None:
        words = sentence_words(texts)
        self.words = numbered(_lower(words), vocabulary)
        self.labels = dependencies(words, settings.parser) if settings.dependencies else self.words
        self.lengths = np.count_nonzero(self.words, axis=1)

    def odds(self, network: AttentionNetwork, rows: Rows) -> torch.Tensor:
        words = trimmed(self.words[rows])
        labels = torch.from_numpy(self.labels[rows, : words.shape[1]]).to(words)
        odds: torch.Tensor = network(words, labels)
        return odds

    @torch.inference_mode()
    def all_odds(self, network: AttentionNetwork) -> Floats:
        odds = np.empty(len(self.words))
        for rows in within_budget(self.lengths, _WORDS_A_PREDICTION_BATCH):
            odds[rows] = self.odds(network, rows).cpu()
        return odds


def build_network(settings: Settings, learned: Learned) -> AttentionNetwork:
    words = FIRST_WORD + len(learned["words"])
    return AttentionNetwork(
        words, learned["labels"], settings.width, settings.hidden, settings.dropout
    )


def read(settings: Settings, learned: Learned, texts: pl.Series) -> Floats:
    network = restored(partial(build_network, settings, learned), learned["weights"])
    return Sentences(texts, settings, learned["words"]).all_odds(network)


def nearest_of_other_label(vectors: Floats, positive: Bools, count: int) -> Rows:
    """For each row, its `count` nearest rows of the other label, by cosine."""
    count = min(count, int(positive.sum()), int((~positive).sum()))
    nearest = np.empty((len(vectors), count), np.intp)
    for own in (positive, ~positive) if count else ():
        search = NearestNeighbors(n_neighbors=count, metric="cosine").fit(vectors[~own])
        nearest[own] = np.flatnonzero(~own)[search.kneighbors(vectors[own], return_distance=False)]
    return nearest


def stage(
    name: str,
    network: AttentionNetwork,
    sentences: Sentences,
    targets: Floats,
    settings: Settings,
    rivals: Rows | None = None,
) -> Stage[tuple[Rows, Rows | None]]:
    """With `rivals`, each sentence is also ranked against one of its own, drawn at random."""
    truth = torch.tensor(targets, dtype=torch.float32, device=best_device())

    def batches(random: np.random.Generator) -> list[tuple[Rows, Rows | None]]:
        drawn = shuffled_batches(
            np.arange(len(targets)), sentences.lengths, settings.batch_size, random
        )
        if rivals is None or not rivals.size:
            return [(rows, None) for rows in drawn]
        return [
            (rows, rivals[rows, random.integers(rivals.shape[1], size=len(rows))]) for rows in drawn
        ]

    def loss(batch: tuple[Rows, Rows | None]) -> torch.Tensor:
        rows, others = batch
        odds = sentences.odds(network, rows)
        entropy = binary_cross_entropy_with_logits(odds, truth[rows])
        if others is None:
            return entropy
        lead = (odds - sentences.odds(network, others)) * (truth[rows] - truth[others]).sign()
        return entropy + settings.hinge_weight * (1 - lead).relu().mean()

    return Stage(name, batches, loss, settings.epochs, settings.learning_rate, patience=2)


def _weak_labels(context: Context, texts: pl.Series) -> Floats:
    labelled = context.auxiliary(CLAIMBUSTER)
    tfidf = fit_words(labelled["text"])
    labeller = fit_logistic(word_features(tfidf, labelled["text"]), labelled["label"], alpha=0.5)
    return np.asarray(expit(log_odds(labeller, word_features(tfidf, texts))))


def _speeches(folder: str) -> Loader:
    if not folder:
        return SPEECHES
    dataset = Dataset.open(user_path(folder))
    columns = dataset.scan(next(iter(dataset.fingerprints))).collect_schema()
    if not {"transcript", "text"} <= set(columns):
        raise InputError(f"The speeches in {folder} need the columns transcript and text.")
    return own_loader(dataset)


def fit(settings: Settings, context: Context, rows: pl.DataFrame, dev: pl.DataFrame) -> Learned:
    speeches = rows["text"].clear()
    if settings.speech_vectors or settings.weak_supervision:
        spoken = context.auxiliary(_speeches(settings.speeches))
        speeches = spoken["text"].unique(maintain_order=True)
    corpus = _lower(sentence_words(pl.concat([rows["text"], speeches])))
    learned: Learned = {
        "words": vocabulary_of(corpus, _VOCABULARY),
        "labels": settings.dependencies and FIRST_WORD + len(dependency_labels(settings.parser)),
    }
    network = seeded(partial(build_network, settings, learned), context.seed)
    vectors = word_vectors(numbered(corpus, learned["words"]), *network.embed.weight.shape)
    network.embed.weight.detach().copy_(torch.from_numpy(vectors * settings.width**0.5 / 2))
    network.embed.weight.requires_grad = False

    if settings.weak_supervision:
        weak = Sentences(speeches, settings, learned["words"])
        pretraining = stage("weak labels", network, weak, _weak_labels(context, speeches), settings)
        train(network, replace(pretraining, epochs=settings.weak_epochs), context)

    sentences, held = (Sentences(part["text"], settings, learned["words"]) for part in (rows, dev))
    labels, rivals = rows["label"].to_numpy(), None
    if settings.contrastive:
        means = np.array([vectors[words].sum(0) for words in sentences.words])
        rivals = nearest_of_other_label(means, labels == 1, settings.neighbours)
    score = context.scorer(dev)
    tuning = stage("task labels", network, sentences, labels, settings, rivals)
    train(network, replace(tuning, dev_score=lambda: score(held.all_odds(network))), context)
    return learned | {"weights": weights_of(network)}
