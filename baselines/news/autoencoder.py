"""An article as the code of an autoencoder."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors
from seqbench.baselines.news.terms import fit_terms, term_vectors
from seqbench.baselines.settings import Amount, Count, Share
lazy from seqbench.baselines.neural.training import Stage, seeded, train, weights_of
lazy from seqbench.baselines.news.bag_networks import Autoencoder
lazy from seqbench.baselines.news.tag_networks import random_batches

_BATCH_SIZE = 128


@dataclass(frozen=True)
class Settings(SimilaritySettings):
    terms: Count = 12_000
    width: Count = 256
    epochs: Count = 10
    learning_rate: Amount = 0.005
    #: The share of an article's terms that the encoder does not see.
    dropout: Share = 0.5


class AutoencoderSimilarity(Similarity[Settings]):
    """The cosine of the codes of a denoising autoencoder of TF-IDF."""

    settings_type, extra = Settings, "torch"

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        chosen = self.settings
        self.learned["terms"], vectors = fit_terms(articles["text"], max_features=chosen.terms)
        build = partial(Autoencoder, vectors.shape[1], chosen.width, chosen.dropout)
        network, score = seeded(build, self.context.seed), self.dev_scorer(dev)

        def take_weights() -> None:
            weights = weights_of(network)["terms"].copy()
            self.learned |= {"weights": weights, "centre": np.tanh(vectors @ weights).mean(0)}

        def dev_score() -> float:
            take_weights()
            return score(self.embed)

        stage = Stage(
            "autoencoder",
            partial(random_batches, len(articles), min(_BATCH_SIZE, len(articles) // 16 + 1)),
            lambda rows: network.loss(vectors[rows]),
            chosen.epochs,
            chosen.learning_rate,
            dev_score,
        )
        train(network, stage, self.context)
        take_weights()

    def embed(self, texts: pl.Series) -> Vectors:
        codes = np.tanh(term_vectors(self.learned["terms"], texts) @ self.learned["weights"])
        return codes - self.learned["centre"]
