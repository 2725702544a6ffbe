"""The text-encoder layer: texts into unit vectors, each encoded once and then read from disk."""

import json
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import numpy.typing as npt
lazy import torch
lazy import transformers

from seqbench.baselines.neural.checkpoint import (
    checkpoint_digest,
    checkpoint_folder,
    load_tokenizer,
    load_transformer,
)
from seqbench.baselines.neural.vector_cache import VectorCache
from seqbench.core.errors import InputError, quoted
from seqbench.core.home import cache_folder
from seqbench.core.progress import advance
lazy from seqbench.baselines.neural.batching import masked_mean, padded, within_budget
lazy from seqbench.baselines.neural.device import best_device, fast_float

type Vectors = npt.NDArray[np.float16]

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BASE_ENCODER = "sentence-transformers/all-mpnet-base-v2"

MOST_TOKENS = 128
# A CPU is fastest while a batch's activations fit its cache; a GPU wants to be filled.
_TOKENS_A_CPU_BATCH, _TOKENS_A_GPU_BATCH = 1536, 32_768


class TextEncoder:
    """Mean-pools a pretrained transformer over the first 128 tokens of each text."""

    def __init__(
        self, name: str = SMALL_ENCODER, digest: str | None = None, layers: int | None = None
    ) -> None:
        """`digest` is that of the encoder which a saved model was trained with.

        With `layers`, only so many are kept. With none, a text is the mean of its tokens.
        """
        self.name, self.digest, self.layers = name, checkpoint_digest(name), layers
        if digest not in (None, self.digest):
            raise InputError(
                f"The encoder {quoted(name)} has changed since this model was trained."
            )
        config = json.loads((checkpoint_folder(name) / "config.json").read_bytes())
        self.width = int(config.get("hidden_size") or self._transformer.config.hidden_size)

    @cached_property
    def _tokenizer(self) -> transformers.PreTrainedTokenizerBase:
        return load_tokenizer(self.name)

    @cached_property
    def _transformer(self) -> transformers.PreTrainedModel:
        transformer = load_transformer(self.name, self.layers)
        torch.nn.Module.to(transformer, best_device(), fast_float(best_device()))
        return transformer

    def encode(self, texts: Sequence[str]) -> Vectors:
        cut = "" if self.layers is None else f"-{self.layers}"
        folder = cache_folder("encodings", f"{self.digest}-{MOST_TOKENS}{cut}")
        return VectorCache(folder, self.width, np.float16).get(texts, self._compute, "Encoding")

    def _compute(self, texts: list[str]) -> Vectors:
        device = best_device()
        tokens = self._tokenizer(texts, truncation=True, max_length=MOST_TOKENS)["input_ids"]
        budget = _TOKENS_A_CPU_BATCH if device.type == "cpu" else _TOKENS_A_GPU_BATCH
        vectors = np.empty((len(texts), self.width), np.float16)
        transformer = self._transformer
        with torch.inference_mode():
            for batch in within_budget(np.array([len(ids) for ids in tokens]), budget):
                ids, mask = padded(
                    [tokens[row] for row in batch], self._tokenizer.pad_token_id or 0
                )
                ids, mask = ids.to(device), mask.to(device)
                states = transformer(input_ids=ids, attention_mask=mask).last_hidden_state
                vectors[batch] = torch.nn.functional.normalize(
                    masked_mean(states.float(), mask)
                ).cpu()
                advance(len(batch))
        return vectors
