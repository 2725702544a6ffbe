"""Article vectors learned from triplets, categories and tags at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
lazy import torch

from seqbench.baselines.neural.words import FIRST_WORD, WordRows, numbered, words_of
from seqbench.baselines.news.mean_word_vectors import article_vocabulary, learned_word_vectors
from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors
from seqbench.baselines.news.tagging import tag_matrix, tags_in
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.item_lists import Matrix, item_codes
lazy from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
lazy from seqbench.baselines.news.tag_networks import on_device, random_batches
lazy from seqbench.baselines.news.triplet_network import TripletNetwork, triplet_loss

_BATCH_SIZE, _LEAD_WORDS, _TRAINED_WORDS = 64, 40, 100


@dataclass(frozen=True)
class Settings(SimilaritySettings):
    width: Count = 128
    #: How many of a text's words are read.
    words: Count = 400
    attention: bool = True
    category_loss: Amount = 0.05
    tag_loss: Amount = 0.05
    margin: Amount = 0.4
    epochs: Count = 4
    learning_rate: Amount = 0.01
    #: The share of words that are dropped in training.
    dropout: Share = 0.1


def _lead_and_rest(rows: WordRows, random: np.random.Generator) -> tuple[WordRows, WordRows]:
    """A lead is the first words, up to half of them. The rest is a stretch of what follows."""
    lengths = (rows > 0).sum(1, keepdims=True)
    cut = np.minimum(-(-lengths // 2), _LEAD_WORDS)
    start = cut + random.integers((lengths - cut - _TRAINED_WORDS).clip(0) + 1)
    places = start + np.arange(_TRAINED_WORDS)
    rest = np.take_along_axis(rows, places.clip(max=rows.shape[1] - 1), 1) * (places < lengths)
    return (rows * (np.arange(rows.shape[1]) < cut))[:, :_LEAD_WORDS], rest


class TripletCnn(Similarity[Settings]):
    """A CNN with self-attention, trained on lead-to-text triplets and category and tag losses."""

    settings_type, extra = Settings, "torch"

    def _numbered(self, texts: pl.Series) -> WordRows:
        return numbered(words_of(texts, self.settings.words), self.learned["words"])

    def _build(self) -> Callable[[], TripletNetwork]:
        chosen, words = self.settings, len(self.learned["words"]) + FIRST_WORD
        categories, tags = self.learned["classes"]
        sizes = words, chosen.width, categories, tags
        return partial(TripletNetwork, *sizes, chosen.attention, chosen.dropout)

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        chosen, texts = self.settings, articles["text"]
        names = articles["category"].drop_nulls().unique().sort()
        categories = item_codes(articles["category"], names).astype(np.int64)
        tags = tag_matrix(articles["tags"], tags_in(articles["tags"]))
        words = article_vocabulary(texts)
        self.learned |= {"words": words, "classes": [len(names), tags.shape[1]]}
        rows, network = self._numbered(texts), seeded(self._build(), self.context.seed)
        first = learned_word_vectors(texts, words, chosen.width)
        first[FIRST_WORD:] -= first[FIRST_WORD:].mean(0)
        network.embedding.weight.data.copy_(torch.from_numpy(first * chosen.width**0.5 / 4))

        def batches(random: np.random.Generator) -> list[tuple[Matrix, WordRows, WordRows]]:
            size = min(_BATCH_SIZE, len(rows) // 8 + 2)
            picked = random_batches(len(rows), size, random)
            return [(at, *_lead_and_rest(rows[at], random)) for at in picked]

        def loss(batch: tuple[Matrix, WordRows, WordRows]) -> torch.Tensor:
            at, leads, rests = batch[0], network(batch[1]), network(batch[2])
            both, twice = torch.cat([leads, rests]), np.tile(at, 2)
            return (
                triplet_loss((leads @ rests.T).float(), chosen.margin)
                + chosen.category_loss * network.category_loss(both, on_device(categories[twice]))
                + chosen.tag_loss * network.tag_loss(both, on_device(tags[twice].toarray()))
            )

        score = self.dev_scorer(dev)
        dev_score = partial(score, lambda texts: network.vectors(self._numbered(texts)))
        epochs, rate = chosen.epochs, chosen.learning_rate
        stage = Stage("triplets", batches, loss, epochs, rate, dev_score, anneal=True)
        train(network, stage, self.context)
        self.learned["weights"] = weights_of(network)

    def embed(self, texts: pl.Series) -> Vectors:
        return restored(self._build(), self.learned["weights"]).vectors(self._numbered(texts))
