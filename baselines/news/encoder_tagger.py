"""Tags from a frozen sentence encoder."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.encoder import SMALL_ENCODER, TextEncoder, Vectors
from seqbench.baselines.news.tagging import ListSettings, Sparse, Tagger
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.item_lists import Matrix
lazy from seqbench.baselines.news.tag_networks import VectorHead, fit_softmax, log_chances


@dataclass(frozen=True)
class Settings(ListSettings):
    encoder: str = SMALL_ENCODER
    hidden: Count = 384
    epochs: Count = 15
    learning_rate: Amount = 0.004
    dropout: Share = 0.4


def fit_tag_head(
    name: str, vectors: Vectors, truth: Sparse, settings: Settings, context: Context
) -> Learned:
    sizes = vectors.shape[1], settings.hidden, truth.shape[1]
    build = partial(VectorHead, *sizes, dropout=settings.dropout)
    epochs, rate = settings.epochs, settings.learning_rate
    weights = fit_softmax(name, build, lambda rows: (vectors[rows],), truth, epochs, rate, context)
    return {"sizes": sizes, "weights": weights}


def head_scores(head: Learned, vectors: Vectors) -> Matrix:
    return log_chances(partial(VectorHead, *head["sizes"]), head["weights"], vectors)


def encoded(texts: pl.Series, encoder: str, learned: Learned) -> Vectors:
    """Notes the encoder's digest at first, and holds it to that afterwards."""
    opened = TextEncoder(encoder, learned.get("digest"))
    learned["digest"] = opened.digest
    return opened.encode(texts.to_list())


class EncoderTagger(Tagger[Settings]):
    """A small network on a sentence encoder's vector of the article's opening."""

    settings_type, extra = Settings, "torch"

    def learn(self, texts: pl.Series, truth: Sparse, dev: pl.DataFrame) -> None:
        vectors = encoded(texts, self.settings.encoder, self.learned)
        self.learned["head"] = fit_tag_head("head", vectors, truth, self.settings, self.context)

    def scores(self, texts: pl.Series) -> Matrix:
        return head_scores(
            self.learned["head"], encoded(texts, self.settings.encoder, self.learned)
        )
