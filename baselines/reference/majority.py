"""The same answer every time."""

from collections.abc import Mapping

import polars as pl

from seqbench.baselines.model import Answers, Model, NoSettings
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted


def groups_of(task: Task, rows: pl.DataFrame) -> list[str]:
    column = task.strata or task.group
    return rows[column].to_list() if column else [""] * len(rows)


def of_group[T](by_group: Mapping[str, T], group: str) -> T:
    if group not in by_group:
        raise InputError(f"The model was not trained on {quoted(group)}: {listed(by_group, 30)}.")
    return by_group[group]


def label_counts(task: Task, train: pl.DataFrame) -> dict[str, dict[str, int]]:
    """For each group, its labels with their counts: the most frequent first, then by name."""
    rows = pl.DataFrame({"group": groups_of(task, train), "label": train["label"]})
    tally = rows.group_by("group", "label").len()
    counts: dict[str, dict[str, int]] = {}
    for group, label, count in tally.sort("group", -pl.col("len").cast(pl.Int64), "label").rows():
        counts.setdefault(group, {})[label] = count
    return counts


def can_count_tracks(task: Task) -> bool:
    """A user's own skips task need not say how many tracks are to come."""
    return task.kind.name != "skips" or "upcoming" in task.inputs


class Majority(Model[NoSettings]):
    """Each group's most frequent training label; for scores, one constant."""

    kinds = ("labels", "scores", "ranking", "skips")

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and can_count_tracks(task)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        match self.context.task.kind.name:
            case "labels":
                counts = label_counts(self.context.task, train)
                self.learned = {"labels": {group: next(iter(c)) for group, c in counts.items()}}
            case "skips":
                self.learned = {"bit": max("01", key="".join(train["skips"]).count)}

    def predict(self, inputs: pl.DataFrame) -> Answers:
        match self.context.task.kind.name:
            case "labels":
                groups = groups_of(self.context.task, inputs)
                return [of_group(self.learned["labels"], group) for group in groups]
            case "skips":
                return [self.learned["bit"] * tracks for tracks in inputs["upcoming"].list.len()]
        return [0.0] * len(inputs)
