"""The settings of any network that is built on a `Reader`."""

from dataclasses import dataclass

from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Count, Share, Whole


@dataclass(frozen=True)
class ReaderSettings:
    encoder: str = SMALL_ENCODER
    #: How many of the encoder's layers are kept, from the bottom. By default, all.
    layers: Whole | None = None
    #: How many of those are trained, from the top.
    tuned_layers: Whole = 0
    hidden: Count = 128
    dropout: Share = 0.3
    learning_rate: Amount = 0.001
    batch_size: Count = 64
    epochs: Count = 8
