"""`lists` on a catalogue with no genres, where items are as unlike as the users who like them."""

import numpy as np
import polars as pl

from seqbench.benchmarks.diversity.measures import catalogue_coverage
from seqbench.benchmarks.item_lists import NO_ITEM, in_rank_order, item_codes, owners
from seqbench.benchmarks.kinds.kind import Measured, Predicted, Rules
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.statistics.estimate import UNDEFINED
from seqbench.core.tables.table import Table
from seqbench.loaders.recs.cold_start import domain_of, whole_profile
from seqbench.loaders.recs.fans import Fans, fans_of, mean_distances

LENGTH = 10
DISTANCE, COVERAGE = f"fan_distance@{LENGTH}", f"catalogue_coverage@{LENGTH}"


class FanLists(Lists):
    metrics = (*Lists.metrics, DISTANCE, COVERAGE)
    context = ("history", "source", "spare", "domain")

    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        super().__init__(table, values, rules)
        self._fans: Fans | None = None
        if rules.items is not None and set(self.context) <= set(values.columns):
            # A study asks about one user many times, and they are one fan.
            profiles = values.select(whole_profile().list.sort()).unique(maintain_order=True)
            liked = item_codes(profiles.to_series().explode(), self.catalogue)
            self._fans = fans_of(owners(profiles.to_series()), liked, len(self.catalogue))
            self._targets = values["domain"]
            self._domains = rules.items.select(domain_of(pl.col("item"))).to_series()

    @classmethod
    def conventions(cls, rules: Rules) -> dict[str, str]:
        return super().conventions(rules) | {"diversity-ties": "catalogue-order"}

    def measure(self, predicted: Predicted) -> Measured:
        measured = super().measure(predicted)
        diversity = dict.fromkeys((DISTANCE, COVERAGE), UNDEFINED)
        items = in_rank_order(predicted)["item"][:, :LENGTH]
        if self._fans is None or (np.count_nonzero(items != NO_ITEM, axis=1) < 2).any():
            return Measured(measured.estimates | diversity, measured.notes)
        is_asked_for = self._domains.is_in(self._targets.gather(self.rows).implode()).to_numpy()
        covered = np.where(is_asked_for[items], items, NO_ITEM)
        places = np.append(is_asked_for.cumsum() - 1, NO_ITEM)[covered]
        found = {
            DISTANCE: self.mean(mean_distances(self._fans, items)),
            COVERAGE: catalogue_coverage(places, int(is_asked_for.sum())),
        }
        return Measured(measured.estimates | found, measured.notes)
