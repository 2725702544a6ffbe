"""The text-encoder layer: texts into unit vectors, each encoded once and then read from disk."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import batched

import numpy as np
import torch
lazy import transformers

from seqbench.baselines.neural.batching import masked_mean, padded, within_budget
from seqbench.baselines.neural.checkpoint import (
    checkpoint_digest,
    checkpoint_folder,
    load_tokenizer,
    load_transformer,
)
from seqbench.baselines.neural.device import best_device, fast_float
from seqbench.baselines.neural.vector_cache import VectorCache, Vectors, text_key
from seqbench.core.home import cache_folder
from seqbench.core.progress import track

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_TEXTS_A_SHARD = 4096
# A CPU is fastest while a batch's activations fit its cache; a GPU wants to be filled.
_TOKENS_A_BATCH = {"cpu": 1536}
_TOKENS_A_GPU_BATCH = 32_768


class TextEncoder:
    """Mean-pools a pretrained transformer over the first `max_tokens` tokens of each text."""

    def __init__(self, name: str = SMALL_ENCODER, max_tokens: int = 128) -> None:
        self.name, self.max_tokens = name, max_tokens
        self.digest = checkpoint_digest(name)
        self.device = best_device()
        self.cache = VectorCache(cache_folder("encodings", f"{self.digest}-{max_tokens}"))

    @cached_property
    def width(self) -> int:
        config = json.loads((checkpoint_folder(self.name) / "config.json").read_bytes())
        return int(config.get("hidden_size") or self._transformer.config.hidden_size)

    @cached_property
    def _tokenizer(self) -> transformers.PreTrainedTokenizerBase:
        return load_tokenizer(self.name)

    @cached_property
    def _transformer(self) -> torch.nn.Module:
        transformer: torch.nn.Module = load_transformer(self.name)
        return transformer.to(self.device, fast_float(self.device)).eval()

    def encode(self, texts: Sequence[str]) -> Vectors:
        row_of: dict[str, int] = {}
        rows = [row_of.setdefault(" ".join(text.split()), len(row_of)) for text in texts]
        distinct = list(row_of)
        keys = [text_key(text) for text in distinct]
        vectors = np.empty((len(distinct), self.width), np.float16)
        missing = np.ones(len(distinct), bool)
        for found, cached in self.cache.find({key: row for row, key in enumerate(keys)}):
            vectors[found], missing[found] = cached, False
        shards = [
            list(shard) for shard in batched(np.flatnonzero(missing), _TEXTS_A_SHARD, strict=False)
        ]
        for shard in track(shards, f"Encoding {missing.sum():,} texts", len(shards)):
            vectors[shard] = self._compute([distinct[row] for row in shard])
            self.cache.add([keys[row] for row in shard], vectors[shard])
        return vectors[rows]

    @torch.inference_mode()
    def _compute(self, texts: list[str]) -> Vectors:
        tokens = self._tokenizer(texts, truncation=True, max_length=self.max_tokens)["input_ids"]
        budget = _TOKENS_A_BATCH.get(self.device.type, _TOKENS_A_GPU_BATCH)
        vectors = np.empty((len(texts), self.width), np.float16)
        for batch in within_budget(np.array([len(ids) for ids in tokens]), budget):
            ids, mask = padded([tokens[row] for row in batch], self._tokenizer.pad_token_id or 0)
            ids, mask = ids.to(self.device), mask.to(self.device)
            states = self._transformer(input_ids=ids, attention_mask=mask).last_hidden_state
            pooled = torch.nn.functional.normalize(masked_mean(states.float(), mask))
            vectors[batch] = pooled.cpu().numpy()
        return vectors
