"""A small GPT-2 that writes claims round a trigger.

Asked for a word in its prompt, a model this small leaves it out. So it is given a claim's opening
with the trigger in place, and writes the rest.
"""

import numpy as np
import polars as pl

from seqbench.analyses.triggers.hotflip import Trigger
from seqbench.baselines.factcheck.labels import JUDGEMENTS
from seqbench.baselines.model import Context
from seqbench.baselines.neural.entailment import Entailment
from seqbench.baselines.neural.language_model import LanguageModel
from seqbench.benchmarks.catalogue import find_task

_MOST_TOKENS, _MOST_EXAMPLES, _DRAFTS = 24, 400, 3
_PROMPT = pl.format("{}\nClaim, {}:\n", "evidence", "label").alias("prompt")


class ClaimWriter:
    def __init__(self, name: str, guide: Entailment, seed: int) -> None:
        self._model, self._guide, self._seed = LanguageModel(name, _MOST_TOKENS), guide, seed

    def learn(self, rows: pl.DataFrame) -> None:
        pairs = rows.head(_MOST_EXAMPLES).select(_PROMPT, "claim").rows()
        self._model.fine_tune(pairs, Context(find_task("custom/labels"), self._seed))

    def _openings(self, trigger: Trigger, claim: str) -> list[str]:
        """The claim up to the trigger, for the gaps where the trigger is likeliest."""
        words = claim.split()[: _MOST_TOKENS // 2]
        gaps = range(1, max(2, len(words)))
        filled = [("\n", " ".join([*words[:at], *trigger, *words[at:]])) for at in gaps]
        best = np.argsort(self._model.losses(filled)[0], kind="stable")[:_DRAFTS]
        return [" ".join([*words[: gaps[at]], *trigger]) for at in best]

    def write(self, rows: pl.DataFrame, trigger: Trigger) -> pl.DataFrame:
        """A new `claim` for each row: of a few drafts, that whose label the guide is surest of."""
        openings = pl.Series([self._openings(trigger, claim) for claim in rows["claim"]])
        drafts = rows.with_columns(_PROMPT, claim=openings).explode("claim")
        prompts = (drafts["prompt"] + drafts["claim"]).to_list()
        endings = pl.Series(self._model.sample(prompts, self._seed, temperature=0.7, top_k=10))
        # An ending may not run on into the trigger and make another word of it.
        endings = endings.str.extract(r"^(?:\w*)([^\n]*)").str.strip_chars_end()
        drafts = drafts.with_columns(pl.col("claim") + endings)
        chances = self._guide.log_chances(drafts["evidence", "claim"].rows())
        held = chances[np.arange(len(drafts)), [JUDGEMENTS.index(one) for one in drafts["label"]]]
        best = drafts.sort(pl.Series(-held), maintain_order=True).unique("row", keep="first")
        return best.drop("prompt").sort("row")
