"""What a model is, and what it is told about its run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import numpy.typing as npt
import polars as pl

from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, quoted
from seqbench.core.progress import say
lazy from seqbench.loaders.loader import Loader

#: A label, score, skips string or list of items for each row, in the rows' order.
type Answers = pl.Series | npt.NDArray[Any] | list[Any]
#: Arrays and JSON values, in dicts and lists.
type Learned = dict[str, Any]
#: Reads one file's worth of a split.
type Part = Callable[[], pl.DataFrame]

_MOST_PARTS_IN_MEMORY = 8


@dataclass(frozen=True)
class NoSettings:
    pass


def _only_in_fit(*_: object) -> pl.DataFrame:
    raise RuntimeError("Further data is there only while `run` fits a model.")


@dataclass(frozen=True)
class Context:
    task: Task
    seed: int = 0
    #: A folder that outlives a killed run, for checkpoints.
    workspace: Path | None = None
    #: Another dataset's rows, without the events and texts that this run is tested or tuned on.
    auxiliary: Callable[[Loader], pl.DataFrame] = field(default=_only_in_fit)
    #: The inputs of a held-out domain or period. Other tasks, and a fit to be saved, have no rows.
    unlabelled: Callable[[], pl.DataFrame] = field(default=_only_in_fit)

    def scorer(self, rows: pl.DataFrame) -> Callable[[Answers], float]:
        """Gives the task's primary metric for answers to the labelled `rows`."""
        kind, group = self.task.kind, self.task.group
        grouped = {"group": group} if group else {}
        needed = [name for name in kind.context if name in kind.gold_layout.required]
        gold = Gold(self.task, source=rows.select("id", *needed, kind.target, **grouped))

        def primary_metric(answers: Answers) -> float:
            table = kind.flat(pl.DataFrame({"id": rows["id"], kind.prediction: answers}))
            predicted = gold.read(table)
            return gold.kind.measure(predicted).estimates[self.task.primary].value or 0.0

        return primary_metric


class Model[Settings](ABC):
    """The first line of a subclass's docstring describes it in `seqbench models`."""

    #: A frozen dataclass whose fields `--set` can change.
    settings_type: ClassVar[type] = NoSettings
    #: The kinds of task that it fits.
    kinds: ClassVar[tuple[str, ...]]
    #: The input columns that it cannot do without.
    needs: tuple[str, ...] = ()
    #: The part of the installation that it needs, such as `torch`.
    extra: ClassVar[str | None] = None
    #: Whether another CPU's rounding can move its score, as it can that of any model with torch.
    amplifies_rounding: ClassVar[bool] = False

    def __init__(self, settings: Settings, context: Context) -> None:
        self.settings, self.context = settings, context
        #: All that `predict` relies on. This is what is saved.
        self.learned: Learned = {}

    @classmethod
    def fits(cls, task: Task) -> bool:
        return task.kind.name in cls.kinds and set(cls.needs) <= set(task.inputs)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:  # noqa: B027
        """Fills `learned`. Both tables hold the inputs and the labels."""

    def fit_parts(self, train: Sequence[Part], dev: pl.DataFrame) -> None:
        """For a model that can stream a split too large to hold. Any other is given a sample."""
        sample = train[:: -(-len(train) // _MOST_PARTS_IN_MEMORY)]
        if len(sample) < len(train):
            say(f"This model does not stream, and sees {len(sample)} of {len(train):,} files.")
        self.fit(pl.concat(part() for part in sample), dev)

    @abstractmethod
    def predict(self, inputs: pl.DataFrame) -> Answers: ...

    def cost(self) -> dict[str, float]:
        """What the last `predict` took, such as FLOPs a row. The board shows it unchecked."""
        return {}

    def explain(self, inputs: pl.DataFrame) -> pl.DataFrame | None:
        """Columns that show what each prediction rests on, if the model can tell."""
        return None


def check_two_labels(labels: pl.Series) -> None:
    if labels.n_unique() < 2:
        raise InputError(
            f"Every row to learn from has the label {quoted(labels[0])}, and this model needs two."
        )
