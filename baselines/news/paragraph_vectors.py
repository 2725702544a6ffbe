"""Paragraph vectors (Le and Mikolov 2014)."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from seqbench.baselines.news.mean_word_vectors import article_vocabulary, word_counts
from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors
from seqbench.baselines.news.tagging import Sparse
from seqbench.baselines.settings import Amount, Count
lazy from seqbench.baselines.neural.training import Stage, seeded, train, weights_of
lazy from seqbench.baselines.news.bag_networks import BagOfWordsParagraphs, inferred
lazy from seqbench.baselines.news.tag_networks import random_batches

_BATCH_SIZE, _CENTRED_ON = 128, 512


@dataclass(frozen=True)
class Settings(SimilaritySettings):
    width: Count = 100
    epochs: Count = 15
    learning_rate: Amount = 0.02
    #: A word whose share of the text is above this is thinned out, as in word2vec.
    frequent: Amount = 1e-4


class ParagraphVectors(Similarity[Settings]):
    """The cosine of paragraph vectors, of the distributed bag-of-words form."""

    settings_type, extra = Settings, "torch"

    def _bags(self, texts: pl.Series) -> Sparse:
        return (word_counts(texts, self.learned["words"]) * self.learned["kept"]).tocsr()

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        chosen, texts = self.settings, articles["text"]
        words = article_vocabulary(texts)
        uses = word_counts(texts, words).sum(0).astype(np.float64)
        kept = np.sqrt(chosen.frequent * uses.sum() / uses).clip(1e-3, 1)
        noise = (uses * kept) ** 0.75
        self.learned |= {"words": words, "kept": kept.astype("f4"), "noise": noise / noise.sum()}
        bags = self._bags(texts)
        network = seeded(
            partial(BagOfWordsParagraphs, len(texts), noise, chosen.width), self.context.seed
        )
        stage = Stage(
            "paragraphs",
            partial(random_batches, len(texts), min(_BATCH_SIZE, len(texts) // 16 + 1)),
            lambda rows: network.loss(rows, bags[rows]),
            chosen.epochs,
            chosen.learning_rate,
            anneal=True,
        )
        train(network, stage, self.context)
        self.learned |= {"vectors": weights_of(network)["words"], "centre": 0}
        self.learned["centre"] = self.embed(texts.gather_every(len(texts) // _CENTRED_ON + 1)).mean(
            0
        )

    def embed(self, texts: pl.Series) -> Vectors:
        vectors = inferred(self._bags(texts), self.learned["vectors"], self.learned["noise"])
        return vectors - self.learned["centre"]
