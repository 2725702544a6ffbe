"""What the rankers share: the catalogue, tuning on dev, and lists without the items seen."""

import copy
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl

from seqbench.baselines.lists import best_items, by_domain, by_frequency
from seqbench.baselines.model import Answers, Learned, Model
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.profiles import WORD, all_that_is_known, profiles, shown_pasts
from seqbench.baselines.settings import Amount
from seqbench.baselines.tuning import coordinate_search
from seqbench.benchmarks.item_lists import Matrix
from seqbench.benchmarks.protocols import protocol_of
from seqbench.core.progress import say
from seqbench.loaders.recs.cold_start import domain_of

#: Gives a column for each wanted item at least.
type Scorer = Callable[[Histories], Matrix]
type Chosen = Mapping[str, Any]

MOST_WORDS = 4_000
#: The choices that cost no new fit, and so come first.
FOR_QUERIES = {"half_life": (0, 3, 10, 30), "side_weight": (0.1, 0.3, 1)}


class Ranker[Settings](Model[Settings]):
    """Scores a catalogue from a history alone, so that a user need not have been trained on."""

    kinds = ("lists",)
    needs: tuple[str, ...] = ("history",)

    @abstractmethod
    def scorer(self) -> Scorer: ...

    def catalogue(self, known: pl.Series) -> pl.Series:
        """The items that training has met, in an order that says nothing about them."""
        met = known.explode().struct["item"].unique().sort()
        met, items = met.filter(~met.str.starts_with(WORD)), self.context.task.side_table("items")
        return met if items is None else items["item"].filter(items["item"].is_in(met.implode()))

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return ranked(self.scorer(), inputs, self.learned)


def ranked(scores: Scorer, inputs: pl.DataFrame, learned: Learned) -> pl.Series:
    """Where a model has no opinion on a user with no history, the most popular items stand in."""
    catalogue = pl.Series(learned["items"], dtype=pl.String)
    histories = Histories.of(profiles(inputs, ()), catalogue, learned.get("wanted"))
    histories = replace(
        histories,
        requests=histories.requests.hstack(inputs.select(pl.col("^(time|context)$"))),
        side_weight=learned.get("chosen", {}).get("side_weight", 1),
    )

    def of_stretch(at: slice) -> Matrix:
        own = histories[at]
        found, blank = scores(own)[:, : own.wanted], np.flatnonzero(np.diff(own.starts) == 0)
        if "users" in learned:
            found[blank[np.ptp(found[blank], 1) == 0]] = learned["users"]
        return own.without_seen(found)

    return best_items(of_stretch, len(inputs), catalogue.head(histories.wanted))


@dataclass(frozen=True)
class TunedSettings:
    tune: bool = True
    #: Whether to read a user's likes in other domains, and a document's title, where there are any.
    source: bool = True
    title: bool = True
    #: What those count for in a query, where the items of `history` count 1.
    side_weight: Amount = 0.3
    #: How many entries back in a history an item counts half. At 0 none fades.
    half_life: Amount = 0


class TunedRanker[Settings: TunedSettings](Ranker[Settings]):
    """Tries `choices` on dev, from its settings, and then learns again with dev's answers.

    Where rows name a target `domain`, it learns for each domain on its own.
    """

    choices: ClassVar[Mapping[str, Sequence[Any]]] = {}
    #: The settings that `learn` does not read.
    only_for_scoring: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def learn(self, histories: Histories, chosen: Chosen) -> Learned: ...

    def having(self, learned: Learned, chosen: Chosen) -> Self:
        twin = copy.copy(self)
        twin.learned = learned | {"chosen": chosen}
        return twin

    def _learn_about(
        self, wanted: pl.Series, side: pl.Series, known: pl.Series, chosen: Chosen
    ) -> Learned:
        histories = Histories.of(known, pl.concat([wanted, side]), len(wanted))
        about = {"items": histories.catalogue.to_list(), "wanted": len(wanted)}
        return self.learn(histories, chosen) | about | {"users": histories.counts()}

    def _learn_from(self, known: pl.Series, chosen: Chosen) -> Learned:
        items, inputs = self.catalogue(known), self.context.task.inputs
        words = items.clear()
        if chosen["title"] and "title" in inputs:
            counts = by_frequency(known.explode().struct["item"])
            counts = counts.filter(pl.col("item").str.starts_with(WORD), pl.col("count") > 1)
            words = counts["item"].head(MOST_WORDS)
        if protocol_of(self.context.task) != "cold-start":
            return self._learn_about(items, words, known, chosen)
        domains = pl.select(domain_of(pl.lit(items))).to_series()
        return {
            "domains": {
                domain: self._learn_about(
                    items.filter(domains == domain),
                    items.filter(domains != domain) if chosen["source"] else words,
                    known,
                    chosen,
                )
                for domain in domains.unique().sort()
            }
        }

    def _choices(self) -> Mapping[str, Sequence[Any]]:
        inputs, settings = self.context.task.inputs, self.settings
        has_side = (settings.source and "source" in inputs) or (
            settings.title and "title" in inputs
        )
        idle = ["half_life"] * ("user" not in inputs) + ["side_weight"] * (not has_side)
        return {key: values for key, values in self.choices.items() if key not in idle}

    def _tuned(self, train: pl.DataFrame, dev: pl.DataFrame, start: Chosen) -> Chosen:
        task, score = self.context.task, self.context.scorer(dev)
        known = all_that_is_known(task, train, *shown_pasts(task, dev))
        unread = ("half_life", "side_weight", *self.only_for_scoring)
        learned: dict[str, Learned] = {}

        def dev_score(tried: Chosen) -> float:
            if (key := str([v for k, v in tried.items() if k not in unread])) not in learned:
                learned.clear()
                learned[key] = self._learn_from(known, tried)
            return score(self.having(learned[key], tried).predict(dev))

        chosen = coordinate_search(start, self._choices(), dev_score)
        say(f"Chosen on dev: { ({key: chosen[key] for key in self._choices()}) }")
        return chosen

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        chosen: Chosen = asdict(self.settings)
        if chosen["tune"] and self._choices():
            chosen = self._tuned(train, dev, chosen)
        known = all_that_is_known(self.context.task, train, dev)
        self.learned = self._learn_from(known, chosen) | {"chosen": chosen}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        if "domains" not in self.learned:
            return super().predict(inputs)

        def lists(rows: pl.DataFrame, part: Learned) -> pl.Series:
            twin = self.having(part, self.learned["chosen"])
            return ranked(twin.scorer(), rows, twin.learned)

        return by_domain(inputs, self.learned["domains"], lists)
