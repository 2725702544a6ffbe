"""A sentence encoder, as it comes."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.news.encoder_tagger import encoded
from seqbench.baselines.news.similarity import Similarity, SimilaritySettings, Vectors


@dataclass(frozen=True)
class Settings(SimilaritySettings):
    encoder: str = SMALL_ENCODER


class EncoderSimilarity(Similarity[Settings]):
    """The cosine of a sentence encoder's vectors of the articles' openings. It learns nothing."""

    settings_type, extra = Settings, "torch"

    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        self.embed(articles["text"].clear())  # which notes the encoder's digest

    def embed(self, texts: pl.Series) -> Vectors:
        return encoded(texts, self.settings.encoder, self.learned).astype(np.float32)
