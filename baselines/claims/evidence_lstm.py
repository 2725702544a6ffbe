"""The MultiFC paper's model and its ablations."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from seqbench.baselines.claims.fields import MOST_SNIPPETS, ranked_evidence
from seqbench.baselines.model import Answers, Model
from seqbench.baselines.reference.majority import of_group
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.arrays import Floats
lazy from seqbench.baselines.claims.evidence_training import fit, read


@dataclass(frozen=True)
class Settings:
    reads: Literal["claim", "claim-average", "evidence-average", "evidence-ranked"] = (
        "evidence-ranked"
    )
    metadata: bool = True
    sharing: Literal["single-task", "multi-task", "label-embeddings"] = "label-embeddings"
    width: Count = 64
    #: How many of a claim's snippets are read, and how many words of each.
    snippets: Count = 6
    max_words: Count = 56
    #: Claims drawn from one site in an epoch. All sites weigh alike in the metric.
    least_a_site: Count = 100
    most_a_site: Count = 4000
    #: The power of a label's rarity that weighs it in the loss.
    balance: Share = 0.5
    dropout: Share = 0.2
    batch_size: Count = 64
    learning_rate: Amount = 0.005
    epochs: Count = 6


class EvidenceLstm(Model[Settings]):
    """Augenstein et al. 2019: BiLSTM claim-snippet matching, soft ranking, label embeddings."""

    settings_type, kinds, needs, extra = Settings, ("labels",), ("site", "claim"), "torch"

    def _network_of(self, rows: pl.DataFrame) -> pl.Series:
        return (
            rows["site"]
            if self.settings.sharing == "single-task"
            else pl.repeat("all", len(rows), eager=True)
        )

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        for name in self._network_of(train).unique().sort():
            own = (rows.filter(self._network_of(rows) == name) for rows in (train, dev))
            self.learned[name] = fit(self.settings, self.context, f"site {name}", *own)

    def _read(self, inputs: pl.DataFrame) -> tuple[list[str], Floats]:
        known = {site: name for name, learned in self.learned.items() for site in learned["sites"]}
        labels, weights = np.empty(len(inputs), object), np.empty((len(inputs), MOST_SNIPPETS))
        for name in sorted({of_group(known, site) for site in inputs["site"].unique()}):
            own = (self._network_of(inputs) == name).to_numpy()
            labels[own], weights[own] = read(self.settings, self.learned[name], inputs.filter(own))
        return labels.tolist(), weights

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return self._read(inputs)[0]

    def explain(self, inputs: pl.DataFrame) -> pl.DataFrame | None:
        if self.settings.reads != "evidence-ranked":
            return None
        return ranked_evidence(inputs, self._read(inputs)[1])
