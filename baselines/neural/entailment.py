"""A cross-encoder's judgement of a hypothesis given a premise, each pair computed once."""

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
)
from seqbench.baselines.neural.vector_cache import VectorCache
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.home import cache_folder
from seqbench.core.progress import advance
lazy from seqbench.baselines.neural.batching import within_budget
lazy from seqbench.baselines.neural.device import best_device

type Pair = tuple[str, str]
#: A row a pair, and a column for each of `ENTAILMENT`, `NEUTRAL` and `CONTRADICTION`.
type Judgements = npt.NDArray[np.float32]

ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
MOST_TOKENS = 256

#: How the labels of inference models and of FEVER models start, in the order of the columns.
_LABEL_STARTS = (("entail", "support"), ("neutral", "not", "nei"), ("contradict", "refute"))
_TOKENS_A_CPU_BATCH, _TOKENS_A_GPU_BATCH = 1536, 32_768


def _columns(name: str) -> list[int]:
    config = json.loads((checkpoint_folder(name) / "config.json").read_bytes())
    labels = {int(at): str(label).lower() for at, label in config.get("id2label", {}).items()}
    found = [[at for at in labels if labels[at].startswith(starts)] for starts in _LABEL_STARTS]
    if len(labels) != len(found) or any(len(places) != 1 for places in found):
        raise InputError(
            f"The model {quoted(name)} has the labels {listed(labels.values()) or 'none'} in its "
            "config.json. It needs entailment, neutral and contradiction, or SUPPORTS, NOT ENOUGH "
            "INFO and REFUTES."
        )
    return [place for (place,) in found]


class Entailment:
    """A three-way classifier of text pairs, by name from the Hub or from a folder."""

    def __init__(self, name: str = ENTAILMENT_MODEL, digest: str | None = None) -> None:
        """`digest` is that of the checkpoint which a saved model was trained with."""
        self.name, self.digest, self._columns = name, checkpoint_digest(name), _columns(name)
        if digest not in (None, self.digest):
            raise InputError(f"The model {quoted(name)} has changed since this one was trained.")

    @cached_property
    def tokenizer(self) -> transformers.PreTrainedTokenizerBase:
        return load_tokenizer(self.name)

    @cached_property
    def network(self) -> transformers.PreTrainedModel:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        network: transformers.PreTrainedModel
        network = transformers.AutoModelForSequenceClassification.from_pretrained(
            checkpoint_folder(self.name), use_safetensors=True, trust_remote_code=False
        )
        torch.nn.Module.to(network, best_device(), torch.float32).requires_grad_(False)
        return network

    def log_chances(self, pairs: Sequence[Pair]) -> Judgements:
        """For each (premise, hypothesis). The difference of two columns is their log-odds."""
        folder = cache_folder("entailments", f"{self.digest}-{MOST_TOKENS}")
        texts = [json.dumps([" ".join(text.split()) for text in pair]) for pair in pairs]
        return VectorCache(folder, len(_LABEL_STARTS), np.float32).get(
            texts, self._compute, "Comparing"
        )

    def tokens(self, pairs: Sequence[Pair]) -> transformers.BatchEncoding:
        """One padded batch. Of a pair that is too long, the longer text loses its end."""
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        batch: transformers.BatchEncoding = self.tokenizer(
            premises,
            hypotheses,
            truncation=True,
            max_length=MOST_TOKENS,
            padding=True,
            return_tensors="pt",
        )
        return batch.to(best_device())

    def forward(self, **inputs: torch.Tensor) -> torch.Tensor:
        """Log-chances that gradients can pass through."""
        logits: torch.Tensor = self.network(**inputs).logits
        return logits[:, self._columns].log_softmax(-1)

    def _compute(self, texts: list[str]) -> Judgements:
        pairs = [tuple(json.loads(text)) for text in texts]
        lengths = self.tokens(pairs)["attention_mask"].sum(1).cpu().numpy()
        budget = _TOKENS_A_CPU_BATCH if best_device().type == "cpu" else _TOKENS_A_GPU_BATCH
        judged = np.empty((len(pairs), len(_LABEL_STARTS)), np.float32)
        for rows in within_budget(lengths, budget):
            tokens = self.tokens([pairs[row] for row in rows])
            with torch.no_grad():
                judged[rows] = self.forward(**tokens).cpu()
            advance(len(rows))
        return judged
