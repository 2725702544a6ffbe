"""Our own model of veracity."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.claims.fields import ranked_evidence
from seqbench.baselines.model import Answers, Model
from seqbench.baselines.neural.encoder import SMALL_ENCODER, TextEncoder
from seqbench.baselines.reference.majority import label_counts
from seqbench.baselines.settings import Share
lazy from seqbench.baselines.claims.evidence import Evidence, weigh_evidence
lazy from seqbench.baselines.claims.stack_training import fit, read


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER
    #: The power of a label's rarity that favours it: 0 is best for accuracy, 0.5 for macro-F1.
    balance: Share = 0.5


class EvidenceStack(Model[Settings]):
    """Stacks regressions on words and encoded snippets with the verdicts that the snippets name."""

    settings_type, kinds, needs, extra = Settings, ("labels",), ("site", "claim"), "torch"

    def _evidence(self, rows: pl.DataFrame) -> Evidence:
        encoder = TextEncoder(self.settings.encoder, self.learned.get("encoder"))
        self.learned["encoder"] = encoder.digest
        return weigh_evidence(rows, encoder)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        both = pl.concat([train, dev])
        self.learned = {"counts": label_counts(self.context.task, both)}
        fit(both, self._evidence(both), self.learned, self.context.seed)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return read(inputs, self._evidence(inputs), self.learned, self.settings.balance)

    def explain(self, inputs: pl.DataFrame) -> pl.DataFrame:
        weights = dict(self._evidence(inputs).snippets.group_by("row").agg("weight").rows())
        return ranked_evidence(inputs, [weights.get(row, []) for row in range(len(inputs))])
