"""Multi-task learning over different label sets (Augenstein, Ruder and Søgaard 2018)."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.reader_settings import ReaderSettings
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.benchmarks.catalogue import TASKS
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
lazy from seqbench.baselines.transfer.multi_task_training import fit_tasks, main_scores

_OTHER_TASKS = (
    *("stance/semeval2016-a", "stance/rumoureval2017", "rumours/pheme", "reviews/amazon"),
    *("claims/liar", "claims/multifc"),
)


@dataclass(frozen=True)
class Settings(ReaderSettings):
    #: The tasks to learn beside this one, with commas between. Without any, it is learned alone.
    tasks: str | None = ",".join(_OTHER_TASKS)
    #: Whether all tasks' labels share one space, or each task has its own output layer.
    label_embeddings: bool = True
    #: Whether a label transfer network labels the other tasks' rows for this one.
    transfer: bool = False
    #: What the other tasks' rows weigh in a step, against this task's.
    auxiliary_weight: Amount = 0.5
    #: The most rows taken from each other task.
    auxiliary_rows: Count = 4_000
    #: At 1 every label of a set weighs the same in training.
    balance: Share = 0.0


def as_pairs(task: Task, rows: pl.DataFrame) -> pl.DataFrame:
    """`text`, `target` and `set`: a task with a scale for each group has a label set for each."""
    return rows.select(
        plain_texts(rows),
        *{"label"} & set(rows.columns),
        target=pl.col("target") if "target" in rows else pl.lit(""),
        set=f"{task.name} " + pl.col(task.group) if task.group else pl.lit(task.name),
    )


class MultiTask(LabelsTexts[Settings]):
    """Augenstein et al. 2018: one reader for several tasks, label embeddings and label transfer."""

    settings_type, extra = Settings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and not task.group

    def _auxiliary(self, name: str) -> pl.DataFrame:
        task = TASKS[name]
        if task.dataset is None or not LabelsTexts.fits(task):
            raise InputError(f"{name} is not a task that labels texts.")
        rows = as_pairs(task, self.context.auxiliary(task.dataset))
        return rows.sample(min(len(rows), self.settings.auxiliary_rows), seed=0)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        task, names = self.context.task, (self.settings.tasks or "").replace(",", " ").split()
        others = [self._auxiliary(name) for name in dict.fromkeys(names) if name != task.name]
        if self.settings.transfer and not (
            self.settings.label_embeddings and any(rows.height for rows in others)
        ):
            raise InputError("The label transfer network needs label embeddings and other tasks.")
        rows = pl.concat([as_pairs(task, train), *others])
        held = as_pairs(task, dev), self.context.scorer(dev)
        self.learned = fit_tasks(rows, held, self.settings, self.context)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        scores = main_scores(self.learned, as_pairs(self.context.task, inputs), self.settings)
        return likeliest(self.learned["labels"][: scores.shape[1]], scores)
