"""The same list for everyone."""

import numpy as np
import polars as pl

from seqbench.baselines.lists import best_items, by_domain, by_frequency, items_met
from seqbench.baselines.model import Answers, Learned, Model, NoSettings
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.profiles import all_that_is_known
from seqbench.benchmarks.item_lists import Matrix
from seqbench.benchmarks.protocols import protocol_of
from seqbench.loaders.recs.cold_start import domain_of


def _learned(counts: pl.DataFrame) -> Learned:
    return {"items": counts["item"].to_list(), "counts": counts["count"].to_numpy()}


def _lists(inputs: pl.DataFrame, learned: Learned) -> pl.Series:
    catalogue = pl.Series(learned["items"])
    histories = Histories.of(inputs["history"], catalogue) if "history" in inputs else None

    def scores(at: slice) -> Matrix:
        counts = np.tile(learned["counts"].astype(np.float32), (at.stop - at.start, 1))
        return histories[at].without_seen(counts) if histories else counts

    return best_items(scores, len(inputs), catalogue)


class Popularity(Model[NoSettings]):
    """The items that were liked or played most, less those in a user's `history`."""

    kinds = ("lists",)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        if protocol_of(self.context.task) != "cold-start":
            self.learned = _learned(by_frequency(items_met(train)))
            return
        likes = all_that_is_known(self.context.task, train, dev).explode().struct["item"]
        parts = by_frequency(likes).group_by(domain_of(pl.col("item")), maintain_order=True)
        self.learned = {"domains": {domain: _learned(counts) for (domain,), counts in parts}}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        if "domains" in self.learned:
            return by_domain(inputs, self.learned["domains"], _lists)
        return _lists(inputs, self.learned)
