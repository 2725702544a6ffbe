"""One architecture: its models, trained and untrained, and each explainer's properties on them."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from seqbench.analyses.saliency import properties
from seqbench.analyses.saliency.classifiers import Texts, activations, fit, macro_f1
from seqbench.analyses.saliency.explainers import explained
from seqbench.analyses.saliency.networks import Classifier
from seqbench.baselines.neural.training import seeded
from seqbench.benchmarks.arrays import Floats


@dataclass(frozen=True)
class Diagnosis:
    #: Train, dev and test, and the `sample` of test that is explained.
    texts: Mapping[str, Texts]
    #: For each text of the sample, which of its words people marked.
    marked: Sequence[Sequence[bool]]
    labels: int
    seeds: Sequence[int]

    def models(self, name: str, build: Callable[[], Classifier]) -> list[Classifier]:
        """One trained for each seed, and then as many that are untrained."""
        trained = [seeded(build, seed) for seed in self.seeds]
        for seed, network in zip(self.seeds, trained, strict=True):
            fit(f"{name}, seed {seed}", network, self.texts["train"], self.texts["dev"], seed)
        untrained = [seeded(build, seed + len(self.seeds)) for seed in self.seeds]
        return [network.eval().requires_grad_(False) for network in trained + untrained]

    def _of_one(self, network: Classifier, weights: Floats, seed: int) -> dict[str, float | None]:
        sample = self.texts["sample"]
        layers = activations(network, sample)
        of_gold = properties.of_label(weights, sample.labels)
        of_said = properties.of_label(weights, layers[-1].argmax(1))
        pairs = properties.text_pairs(sample, seed)
        return {
            "agreement": properties.human_agreement(of_gold, self.marked),
            "confidence": properties.confidence_error(weights, layers[-1]),
            "faithfulness": properties.faithfulness(
                of_said, sample, partial(macro_f1, network, sample)
            ),
            "dataset": properties.dataset_consistency(of_gold, layers, sample, pairs),
        }

    def measured(
        self, explainer: str, models: Sequence[Classifier]
    ) -> tuple[dict[str, Any], Floats]:
        """The properties, as means over the seeds, and the first model's weights for gold."""
        sample, trained = self.texts["sample"], len(self.seeds)
        every = np.tile(np.arange(self.labels), (len(sample.labels), 1))
        found, of_gold = [], []
        for network, seed in zip(models, self.seeds, strict=False):
            started = time.process_time()
            weights = explained(explainer, network, sample, every, seed)
            cost = {"ms_a_text": 1000 * (time.process_time() - started) / len(sample.labels)}
            found.append(self._of_one(network, weights, seed) | cost)
            of_gold.append(properties.of_label(weights, sample.labels))
        for network, seed in zip(models[trained:], self.seeds, strict=True):
            gold = sample.labels[:, None]
            of_gold.append(explained(explainer, network, sample, gold, seed + trained)[:, 0])
        layers = [activations(network, sample) for network in models]
        means = pl.DataFrame(found).cast(pl.Float64).mean().row(0, named=True)
        across = properties.rationale_consistency(of_gold, layers, sample)
        return means | {"rationale": across}, of_gold[0]
