"""A small causal language model: tuned on prompts and their continuations, scored and sampled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np
import numpy.typing as npt
import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES

from seqbench.baselines.model import Context
from seqbench.baselines.neural.batching import padded, shuffled_batches, within_budget
from seqbench.baselines.neural.checkpoint import checkpoint_folder, load_tokenizer
from seqbench.baselines.neural.device import best_device, draws_from
from seqbench.baselines.neural.training import Stage, train
from seqbench.core.errors import InputError, quoted
from seqbench.core.progress import track

#: A prompt and its continuation. They are joined as they are, so the prompt ends in its own
#: separator, best a line break: a space at its end would be a token of its own.
type Pair = tuple[str, str]

LANGUAGE_MODEL = "distilbert/distilgpt2"
MOST_PROMPT_TOKENS = 64
_TOKENS_A_BATCH, _PROMPTS_A_BATCH = 512, 32


@dataclass(frozen=True)
class _Example:
    prompt: list[int]
    continuation: list[int]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.continuation)


def _load(name: str) -> transformers.PreTrainedModel:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    folder = checkpoint_folder(name)
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    # BERT loads as a causal model too, with an untrained head and a view of the answer.
    if MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.get(config.model_type) not in (config.architectures or ()):
        raise InputError(f"{quoted(name)} is not a causal language model. Try {LANGUAGE_MODEL}.")
    network: transformers.PreTrainedModel = transformers.AutoModelForCausalLM.from_pretrained(
        folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
    )
    torch.nn.Module.to(network, best_device())
    return network


class LanguageModel:
    def __init__(self, name: str = LANGUAGE_MODEL, most_tokens: int = 128) -> None:
        """Continuations are cut at `most_tokens` in tuning, scoring and sampling alike."""
        self.network, self.tokenizer = _load(name), load_tokenizer(name)
        self.most_tokens, self._end = most_tokens, self.tokenizer.eos_token_id
        room = getattr(self.network.config, "max_position_embeddings", math.inf)
        if not 0 < most_tokens < room - MOST_PROMPT_TOKENS:
            most = room - MOST_PROMPT_TOKENS - 1
            raise InputError(f"{quoted(name)} continues a prompt by 1 to {most:,} tokens.")

    def _tokens(self, texts: Sequence[str], most: int) -> list[list[int]]:
        """A text that spells out the end token stays text."""
        plain = {"add_special_tokens": False, "split_special_tokens": True, "truncation": True}
        return list(self.tokenizer(list(texts), max_length=most, **plain)["input_ids"])

    def _prompts(self, prompts: Sequence[str]) -> list[list[int]]:
        """A long prompt loses its start, and so keeps its separator."""
        start = self._end if self.tokenizer.bos_token_id is None else self.tokenizer.bos_token_id
        return [[start, *ids[-MOST_PROMPT_TOKENS:]] for ids in self._tokens(prompts, 1 << 20)]

    def _examples(self, pairs: Sequence[Pair]) -> list[_Example]:
        prompts, texts = zip(*pairs, strict=True)
        return [
            _Example(prompt, [*ids, self._end][: self.most_tokens])
            for prompt, ids in zip(
                self._prompts(prompts), self._tokens(texts, self.most_tokens), strict=True
            )
        ]

    def _token_losses(self, batch: Sequence[_Example]) -> torch.Tensor:
        """Of the continuations' tokens, one example after another."""
        ids, mask = padded([example.prompt + example.continuation for example in batch])
        starts = torch.tensor([len(example.prompt) for example in batch])
        scored = (mask & (torch.arange(ids.shape[1]) >= starts[:, None]))[:, 1:].to(best_device())
        ids = ids.to(best_device())
        # The head is half of a small model's work, so it is shown the scored places alone.
        head = self.network.get_output_embeddings()  # type: ignore[no-untyped-call]
        with head.register_forward_pre_hook(lambda _, states: (states[0][scored][None],)):
            # Padding is on the right, where causal attention never looks: no mask is needed.
            logits = self.network(input_ids=ids[:, :-1], use_cache=False).logits[0]
        targets = ids[:, 1:][scored]
        return torch.nn.functional.cross_entropy(logits.float(), targets, reduction="none")

    def losses(self, pairs: Sequence[Pair]) -> tuple[npt.NDArray[np.float64], npt.NDArray[np.intp]]:
        """Each continuation's negative log-likelihood, and its tokens with the end token."""
        examples = self._examples(pairs)
        tokens = np.array([len(example.continuation) for example in examples])
        batches = within_budget(np.array(list(map(len, examples))), _TOKENS_A_BATCH)
        totals = np.empty(len(examples))
        with torch.inference_mode():
            for rows in track(batches, "Scoring texts", len(batches)):
                losses = self._token_losses([examples[row] for row in rows])
                starts = tokens[rows].cumsum() - tokens[rows]
                totals[rows] = np.add.reduceat(losses.cpu().numpy(), starts, dtype=float)
        return totals, tokens

    def perplexity(self, pairs: Sequence[Pair]) -> float:
        totals, tokens = self.losses(pairs)
        return math.exp(totals.sum() / tokens.sum())

    def top_layers(self, layers: int | None) -> torch.nn.Module:
        """The last blocks and the norm after them; for None, all with the embeddings."""
        if layers is None:
            return self.network
        depth, parts = self.network.config.num_hidden_layers, list(self.network.modules())
        if not 0 < layers <= depth:
            raise InputError(f"This language model has {depth} layers. Tune 1 to {depth} of them.")
        blocks = next(p for p in parts if isinstance(p, torch.nn.ModuleList) and len(p) == depth)
        after = parts[parts.index(blocks) + len(list(blocks.modules())) :]
        norms = [part for part in after if "Norm" in type(part).__name__]
        return torch.nn.ModuleList([*blocks[-layers:], *norms])

    def fine_tune(
        self,
        pairs: Sequence[Pair],
        context: Context,
        *,
        layers: int | None = 2,
        epochs: int = 1,
        learning_rate: float = 5e-4,
        batch_size: int = 4,
        dev: Sequence[Pair] = (),
    ) -> None:
        """Tunes the top `layers` in place. With `dev`, its best epoch is kept."""
        tuned, examples = self.top_layers(layers), self._examples(pairs)
        self.network.requires_grad_(False)
        tuned.requires_grad_(True)
        rows, lengths = np.arange(len(examples)), np.array(list(map(len, examples)))
        # Every token weighs the same, whether its batch holds short texts or long ones.
        usual = batch_size * float(np.mean([len(example.continuation) for example in examples]))
        stage = Stage(
            "Tuning the language model",
            batches=lambda random: shuffled_batches(rows, lengths, batch_size, random),
            loss=lambda batch: self._token_losses([examples[row] for row in batch]).sum() / usual,
            epochs=epochs,
            learning_rate=learning_rate,
            dev_score=(lambda: -math.log(self.perplexity(dev))) if dev else None,
            anneal=True,
        )
        train(tuned, stage, context)

    def sample(
        self, prompts: Sequence[str], seed: int = 0, *, temperature: float = 0.8, top_k: int = 40
    ) -> list[str]:
        """One continuation a prompt. The same prompts and seed give the same texts."""
        settings = transformers.GenerationConfig(  # type: ignore[no-untyped-call]
            do_sample=True,
            temperature=temperature,
            top_k=top_k,
            max_new_tokens=self.most_tokens,
            eos_token_id=self._end,
            pad_token_id=self._end,
        )
        batches, texts = list(batched(prompts, _PROMPTS_A_BATCH, strict=False)), []
        with draws_from(seed), torch.inference_mode():
            for batch in track(batches, "Writing", len(batches)):
                backwards = padded([ids[::-1] for ids in self._prompts(batch)], self._end)
                ids, mask = (part.flip(1).to(best_device()) for part in backwards)
                written = self.network.generate(  # type: ignore[operator]
                    ids, settings, attention_mask=mask.long()
                )
                texts += self.tokenizer.batch_decode(
                    written[:, ids.shape[1] :], skip_special_tokens=True
                )
        return texts

    def save(self, folder: Path) -> None:
        """As a checkpoint that this class, and transformers, can open."""
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
