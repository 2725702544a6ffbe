"""The one text of a row, for models that take tweets, reviews and claims alike."""

import polars as pl

from seqbench.baselines.model import Context, Model
from seqbench.benchmarks.task import Task


def plain_texts(rows: pl.DataFrame) -> pl.Series:
    """Without SemEval's marker, and with one word for any link, whose letters are noise."""
    texts = rows["claim" if "claim" in rows else "text"].fill_null("").alias("text")
    return texts.str.replace_all(r"https?://\S+", "http").str.replace_all(r" ?#SemST\b", "")


class LabelsTexts[Settings](Model[Settings]):
    """A model that labels a `claim` or a `text`, whichever the task has."""

    kinds = ("labels",)

    def __init__(self, settings: Settings, context: Context) -> None:
        super().__init__(settings, context)
        task = context.task
        wanted = ["claim" if "claim" in task.inputs else "text", task.strata or task.group]
        self.needs = tuple(dict.fromkeys(filter(None, [*wanted, *self.needs])))

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and bool({"claim", "text"} & set(task.inputs))
