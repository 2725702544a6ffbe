"""The claims of one label: as they are, behind each kind of trigger, and written anew."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from seqbench.analyses.triggers.hotflip import Term, Trigger, find_trigger, with_trigger
from seqbench.analyses.triggers.outcomes import CONTROL, GUIDED, NONE, PLAIN, WRITTEN
from seqbench.analyses.triggers.writer import ClaimWriter
from seqbench.baselines.factcheck.labels import JUDGEMENTS
from seqbench.baselines.neural.entailment import Entailment
from seqbench.core.progress import say

SEARCH_PAIRS = 24


@dataclass(frozen=True)
class Attacks:
    model: Entailment
    guide: Entailment
    writer: ClaimWriter | None
    words: list[str]
    length: int
    rounds: int
    #: Of the entailment term, against 1 for the verdict.
    weight: float
    #: How many claims are written for each trigger.
    written: int
    seed: int

    def _triggers(self, label: str, search: pl.DataFrame) -> Iterator[tuple[str, str, Trigger]]:
        pairs = search["evidence", "claim"].head(SEARCH_PAIRS).rows()
        meaning = Term.keeping_meaning(self.guide, pairs, self.weight)
        for target in (other for other in JUDGEMENTS if other != label):
            verdict = Term(self.model, pairs, JUDGEMENTS.index(target))
            for method, terms in {PLAIN: [verdict], GUIDED: [verdict, meaning]}.items():
                trigger = find_trigger(terms, self.words, self.length, self.rounds)
                say(f"From {label} to {target}, by {method}: {' '.join(trigger)}")
                yield method, target, trigger

    def claims(self, label: str, search: pl.DataFrame, test: pl.DataFrame) -> pl.DataFrame:
        """The rows of `test` under each `method`, `target` and `trigger`."""

        def marked(rows: pl.DataFrame, method: str, target: str, trigger: Trigger) -> pl.DataFrame:
            about = {"method": method, "target": target, "trigger": " ".join(trigger)}
            return rows.with_columns(**{name: pl.lit(text) for name, text in about.items()})

        # Other words for each claim, so that the control does not hang on one draw.
        drawn = np.random.default_rng(self.seed).choice(self.words, (len(test), self.length))
        controls = pl.Series(map(with_trigger, map(tuple, drawn), test["claim"], strict=True))
        parts = [
            marked(test, NONE, "", ()),
            marked(test.with_columns(claim=controls), CONTROL, "", ()),
        ]
        for method, target, trigger in self._triggers(label, search):
            claims = pl.Series([with_trigger(trigger, claim) for claim in test["claim"]])
            parts.append(marked(test.with_columns(claim=claims), method, target, trigger))
            if method == GUIDED and self.writer:
                written = self.writer.write(test.head(self.written), trigger)
                parts.append(marked(written, WRITTEN, target, trigger))
        return pl.concat(parts)
