"""Guessing."""

import random

import polars as pl

from seqbench.baselines.lists import items_met
from seqbench.baselines.model import Answers, Model, NoSettings
from seqbench.baselines.reference.majority import (
    can_count_tracks,
    groups_of,
    label_counts,
    of_group,
)
from seqbench.benchmarks.kinds.list_tables import MAX_ITEMS
from seqbench.benchmarks.task import Task


class Chance(Model[NoSettings]):
    """Random scores, items, sentences or coin flips, or labels drawn as often as in training."""

    kinds = ("labels", "scores", "ranking", "skips", "lists", "extracts")

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and can_count_tracks(task)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        if self.context.task.kind.name == "labels":
            self.learned = {"counts": label_counts(self.context.task, train)}
        if self.context.task.kind.name == "lists":
            self.learned = {"items": items_met(train).unique().sort().to_list()}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        task = self.context.task
        # Seeded by its id, a row gets the same guess alone as in company.
        dice = [random.Random(f"{self.context.seed}/{row}") for row in inputs["id"]]
        if task.kind.name == "labels":
            counts = (of_group(self.learned["counts"], group) for group in groups_of(task, inputs))
            return [d.choices(list(c), c.values())[0] for d, c in zip(dice, counts, strict=True)]
        if task.kind.name == "skips":
            tracks = inputs["upcoming"].list.len()
            return ["".join(d.choices("01", k=n)) for d, n in zip(dice, tracks, strict=True)]
        if task.kind.name == "extracts":
            sizes = inputs["sentences"].list.len()
            return [sorted(d.sample(range(n), min(4, n))) for d, n in zip(dice, sizes, strict=True)]
        if task.kind.name == "lists":
            items = self.learned["items"]
            return [die.sample(items, min(MAX_ITEMS, len(items))) for die in dice]
        return [round(die.random(), 6) for die in dice]
