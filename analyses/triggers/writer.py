"""A small GPT-2 that writes a claim from evidence, a label and words that it must use."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from seqbench.analyses.triggers.hotflip import Trigger
from seqbench.baselines.model import Context
from seqbench.baselines.neural.language_model import LanguageModel
from seqbench.benchmarks.catalogue import find_task

_MOST_TOKENS, _MOST_EXAMPLES = 24, 2000


def _prompt(evidence: str, label: str, words: Sequence[str]) -> str:
    return f"{evidence}\nClaim, {label}, with {' '.join(words)}:\n"


class ClaimWriter:
    def __init__(self, name: str, seed: int) -> None:
        self._model, self._seed = LanguageModel(name, _MOST_TOKENS), seed

    def learn(self, rows: pl.DataFrame, length: int) -> None:
        """Each claim is asked for with `length` of its own words, as if they were a trigger."""
        random, pairs = np.random.default_rng(self._seed), []
        for evidence, label, claim in rows["evidence", "label", "claim"][:_MOST_EXAMPLES].rows():
            words = re.findall(r"\b[a-z]{2,}\b", claim) or claim.split()
            start = random.integers(max(1, len(words) - length + 1))
            pairs.append((_prompt(evidence, label, words[start : start + length]), claim))
        self._model.fine_tune(pairs, Context(find_task("custom/labels"), self._seed))

    def _placed(self, trigger: Trigger, claim: str) -> str:
        """With the trigger in the gap where the language model likes it best."""
        words = claim.split()
        tries = [" ".join([*words[:at], *trigger, *words[at:]]) for at in range(len(words) or 1)]
        return tries[self._model.losses([("\n", one) for one in tries])[0].argmin()]

    def write(self, rows: pl.DataFrame, trigger: Trigger) -> pl.DataFrame:
        """New `claim`s that hold the trigger, and whether each held it `unaided`."""
        prompts = [
            _prompt(text, label, trigger) for text, label in rows["evidence", "label"].rows()
        ]
        written = self._model.sample(prompts, self._seed, temperature=0.7, top_k=10)
        drafts = [text.strip().partition("\n")[0] for text in written]
        unaided = [bool(re.search(rf"(?i)\b{' '.join(trigger)}\b", text)) for text in drafts]
        claims = [
            text if holds else self._placed(trigger, text)
            for text, holds in zip(drafts, unaided, strict=True)
        ]
        return rows.with_columns(claim=pl.Series(claims), unaided=pl.Series(unaided))
