"""A pretrained encoder inside a network, frozen or with its top layers trained."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from seqbench.baselines.model import Learned
from seqbench.baselines.neural.batching import Rows, masked_mean, padded
from seqbench.baselines.neural.checkpoint import load_tokenizer, load_transformer
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.encoder import MOST_TOKENS, TextEncoder
from seqbench.baselines.neural.reader_settings import ReaderSettings

_ROWS_READ_AT_ONCE = 128


@dataclass(frozen=True)
class Texts:
    """Cached vectors for a frozen encoder, and token numbers for one that learns."""

    rows: np.ndarray

    @classmethod
    def of(cls, texts: pl.Series, settings: ReaderSettings, learned: Learned) -> Texts:
        """The first call notes the encoder's digest in `learned`. Later ones hold it to that."""
        encoder = TextEncoder(settings.encoder, learned.get("encoder"), settings.layers)
        learned["encoder"] = encoder.digest
        if not settings.tuned_layers:
            return cls(encoder.encode(texts.to_list()))
        tokenizer, rows = load_tokenizer(settings.encoder), np.empty(len(texts), object)
        for at, text in enumerate(texts):
            rows[at] = tokenizer(text, truncation=True, max_length=MOST_TOKENS)["input_ids"]
        return cls(rows)

    def __getitem__(self, rows: Rows) -> Texts:
        return Texts(self.rows[rows])

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def lengths(self) -> Rows:
        return np.fromiter(map(len, self.rows), np.intp, len(self))

    def in_batches(self) -> list[Rows]:
        return np.split(
            np.arange(len(self)), range(_ROWS_READ_AT_ONCE, len(self), _ROWS_READ_AT_ONCE)
        )


class Reader(nn.Module):
    """The encoder's mean vector, through one hidden layer."""

    def __init__(self, settings: ReaderSettings) -> None:
        super().__init__()
        self.width = TextEncoder(settings.encoder).width
        self.pretrained = None
        if settings.tuned_layers:
            self.pretrained = load_transformer(settings.encoder, settings.layers)
            self.pretrained.requires_grad_(False)
            modules = self.pretrained.modules()
            layers = next(module for module in modules if isinstance(module, nn.ModuleList))
            layers[-settings.tuned_layers :].requires_grad_(True)
        self.layer = nn.Sequential(
            nn.Dropout(settings.dropout / 2),
            nn.Linear(self.width, settings.hidden),
            nn.GELU(),
            nn.Dropout(settings.dropout),
        )

    def pooled(self, texts: Texts) -> Tensor:
        if self.pretrained is None:
            return torch.from_numpy(texts.rows).to(best_device(), torch.float32)
        filler = self.pretrained.config.pad_token_id or 0
        ids, mask = (part.to(best_device()) for part in padded(list(texts.rows), filler))
        states = self.pretrained(input_ids=ids, attention_mask=mask).last_hidden_state
        return nn.functional.normalize(masked_mean(states.float(), mask))

    def widened(self, vectors: Tensor) -> Tensor:
        # The entries of a unit vector are too small for the usual first weights.
        hidden: Tensor = self.layer(vectors * self.width**0.5 / 2)
        return hidden

    def forward(self, texts: Texts) -> Tensor:
        return self.widened(self.pooled(texts))


def pretrained_in(network: nn.Module) -> list[nn.Parameter]:
    return [p for name, p in network.named_parameters() if "pretrained" in name.split(".")]


def trained_weights(network: nn.Module) -> Learned:
    """Without the frozen layers, which are the checkpoint's."""
    named = network.named_parameters()
    return {name: p.detach().cpu().numpy() for name, p in named if p.requires_grad}


def with_weights[Network: nn.Module](network: Network, weights: Learned) -> Network:
    tensors = {name: torch.tensor(array) for name, array in weights.items()}
    network.load_state_dict(network.state_dict() | tensors)
    return network.eval()
