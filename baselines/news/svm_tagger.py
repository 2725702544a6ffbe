"""The usual reference on Reuters."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.news.tagging import ListSettings, Sparse, Tagger
from seqbench.baselines.news.terms import fit_svms, fit_terms, margins, term_vectors
from seqbench.baselines.settings import Amount
from seqbench.benchmarks.item_lists import Matrix

_COSTS = (0.5, 2.0, 8.0)


@dataclass(frozen=True)
class Settings(ListSettings):
    #: The SVMs' C. By default, the best on dev.
    cost: Amount | None = None


class SvmTagger(Tagger[Settings]):
    """A linear SVM for each tag, on TF-IDF."""

    settings_type = Settings

    def learn(self, texts: pl.Series, truth: Sparse, dev: pl.DataFrame) -> None:
        self.learned["terms"], vectors = fit_terms(texts)
        train, score = slice(len(texts) - len(dev)), self.context.scorer(dev)

        def on_dev(cost: float) -> float:
            svms = fit_svms(vectors[train], truth[train], cost)
            return score(self.listed(margins(svms, vectors[train.stop :])))

        self.learned["cost"] = self.settings.cost or max(_COSTS, key=on_dev)
        self.learned["svms"] = fit_svms(vectors, truth, self.learned["cost"])

    def scores(self, texts: pl.Series) -> Matrix:
        return margins(self.learned["svms"], term_vectors(self.learned["terms"], texts))
