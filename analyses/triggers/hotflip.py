"""HotFlip: words that, put before any claim, move a model to a chosen verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, islice

import numpy as np
import torch

from seqbench.baselines.neural.entailment import ENTAILMENT, Entailment, Pair
from seqbench.benchmarks.arrays import Floats
from seqbench.core.errors import InputError

type Trigger = tuple[str, ...]

#: A gradient is a rough guide, so many words are tried on a few pairs, and the best on all.
_CANDIDATES, _FIRST_PAIRS, _FINALISTS = 24, 4, 5
_PAIRS_A_PASS = 16


def with_trigger(trigger: Trigger, claim: str) -> str:
    return " ".join([*trigger, claim])


def _tokens(model: Entailment, words: Sequence[str], place: int) -> list[list[int]]:
    """Some tokenizers spell a word otherwise at the start of a text."""
    texts = [" " * bool(place) + word for word in words]
    return list(model.tokenizer(texts, add_special_tokens=False)["input_ids"])


def shared_words(*models: Entailment) -> list[str]:
    """The lower-case words that are one token for every model, so that one flip swaps one."""
    pieces = (token.lstrip("\u0120\u2581") for token in models[0].tokenizer.get_vocab())
    words = sorted({piece for piece in pieces if re.fullmatch("[a-z]{2,}", piece)})
    for model in models:
        unknown = [model.tokenizer.unk_token_id]
        for place in (0, 1):
            tokens = zip(words, _tokens(model, words, place) if words else [], strict=True)
            words = [word for word, ids in tokens if len(ids) == 1 and ids != unknown]
    if not words:
        raise InputError("The model and the guide have no whole word in common.")
    return words


@dataclass(frozen=True)
class Term:
    """One part of the loss: `model` should give `column` for each pair, with the trigger."""

    model: Entailment
    pairs: Sequence[Pair]
    column: int
    weight: float = 1.0

    @classmethod
    def keeping_meaning(cls, guide: Entailment, pairs: Sequence[Pair], weight: float) -> Term:
        """Each claim should entail itself with the trigger."""
        return cls(guide, [(claim, claim) for _, claim in pairs], ENTAILMENT, weight)

    def _with(self, trigger: Trigger) -> list[Pair]:
        return [(premise, with_trigger(trigger, claim)) for premise, claim in self.pairs]

    def losses(self, triggers: Sequence[Trigger], first: int | None = None) -> Floats:
        pairs = [pair for trigger in triggers for pair in self._with(trigger)[:first]]
        chances = self.model.log_chances(pairs)[:, self.column].astype(np.float64)
        return np.asarray(-self.weight * chances.reshape(len(triggers), -1).mean(1))

    def gradient(self, trigger: Trigger, place: int) -> torch.Tensor:
        """Of the loss, by the vector of the trigger's word at `place`."""
        embed, parts = self.model.network.get_input_embeddings(), []
        for pairs in batched(self._with(trigger), _PAIRS_A_PASS, strict=False):
            tokens, rows = self.model.tokens(pairs), range(len(pairs))
            places = [tokens.sequence_ids(row).index(1) + place for row in rows]
            vectors = embed(tokens.pop("input_ids")).requires_grad_()
            loss = -self.model.forward(inputs_embeds=vectors, **tokens)[:, self.column].sum()
            parts.append(torch.autograd.grad(loss, vectors)[0][list(rows), places])
        return self.weight * torch.cat(parts).mean(0)

    def estimates(self, trigger: Trigger, place: int, words: Sequence[str]) -> Floats:
        """To first order, and but for a constant, the loss with each of `words` at `place`."""
        ids = torch.tensor(_tokens(self.model, words, place))[:, 0]
        gradient = self.gradient(trigger, place)
        vectors = self.model.network.get_input_embeddings()(ids.to(gradient.device))
        return np.asarray((vectors @ gradient).cpu().numpy(), np.float64)


def find_trigger(terms: Sequence[Term], words: Sequence[str], length: int, rounds: int) -> Trigger:
    """Each round flips every place once, if that lowers the loss."""

    def best(triggers: list[Trigger], count: int, first: int | None = None) -> list[Trigger]:
        losses = np.sum([term.losses(triggers, first) for term in terms], axis=0)
        return [triggers[at] for at in np.argsort(losses, kind="stable")[:count]]

    trigger: Trigger = ("the" if "the" in words else words[0],) * length
    tried = {trigger}
    for place in [*range(length)] * rounds:
        estimates = np.sum([term.estimates(trigger, place, words) for term in terms], axis=0)
        flips = ((*trigger[:place], words[at], *trigger[place + 1 :]) for at in estimates.argsort())
        if new := list(islice((flip for flip in flips if flip not in tried), _CANDIDATES)):
            tried.update(new)
            (trigger,) = best([trigger, *best(new, _FINALISTS, _FIRST_PAIRS)], 1)
    return trigger
