"""An article as the mean of its words."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from seqbench.baselines.neural.words import FIRST_WORD, numbered, vocabulary_of, words_of
from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors
from seqbench.baselines.news.tagging import Sparse, tag_matrix
from seqbench.baselines.settings import Count
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.errors import InputError
lazy from seqbench.baselines.debates.word_vectors import word_vectors

_MOST_WORDS, _VOCABULARY = 1000, 30_000


@dataclass(frozen=True)
class Settings(SimilaritySettings):
    width: Count = 400
    #: Whether rare words count for more, by their inverse document frequency.
    weighted: bool = True


def article_vocabulary(texts: pl.Series) -> list[str]:
    if not (vocabulary := vocabulary_of(words_of(texts, _MOST_WORDS), _VOCABULARY)):
        raise InputError("The articles have no words in common to learn from.")
    return vocabulary


def word_counts(texts: pl.Series, vocabulary: list[str]) -> Sparse:
    return tag_matrix(words_of(texts, _MOST_WORDS), pl.Series(vocabulary))


def learned_word_vectors(texts: pl.Series, vocabulary: list[str], width: int) -> Matrix:
    """A row for each number that `numbered` gives."""
    rows = numbered(words_of(texts, _MOST_WORDS), vocabulary)
    return word_vectors(rows, len(vocabulary) + FIRST_WORD, width)


class MeanWordVectors(Similarity[Settings]):
    """The mean of word vectors that are learned from the articles, less the usual article's."""

    settings_type = Settings

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        texts = articles["text"]
        words = article_vocabulary(texts)
        vectors = learned_word_vectors(texts, words, self.settings.width)[FIRST_WORD:]
        counts = word_counts(texts, words)
        rarity = np.log((len(texts) + 1) / (counts > 0).sum(0)) ** self.settings.weighted
        weights = counts.sum(0) * rarity
        vectors = (vectors - weights @ vectors / weights.sum()) * rarity[:, None]
        self.learned |= {"words": words, "vectors": vectors.astype(np.float32)}

    def embed(self, texts: pl.Series) -> Vectors:
        return word_counts(texts, self.learned["words"]).sqrt() @ self.learned["vectors"]
