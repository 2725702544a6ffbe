"""What every kind does. An instance holds one set of gold, ready to score against."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.benchmarks.arrays import Ints, factorize
from seqbench.benchmarks.statistics.estimate import Estimate
from seqbench.benchmarks.statistics.paired import Significance
from seqbench.core.errors import InputError, listed
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table

#: A value for each gold row.
type Predicted = npt.NDArray[Any]


@dataclass(frozen=True)
class Rules:
    """Where a task departs from its kind's defaults."""

    #: CheckThat!'s scorer: the earlier line wins a tie, a group with no positive scores 0, and
    #: precision at a cutoff past a group's end is undefined.
    checkthat: bool = False
    #: The labels that a prediction may use besides the gold's, by group or, under "", for all.
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The labels whose F1 `macro_f1` averages, where that is not all that occur.
    averaged: tuple[str, ...] = ()
    #: The catalogue, where the dataset has one.
    items: pl.DataFrame | None = None


@dataclass(frozen=True)
class Measured:
    estimates: dict[str, Estimate]
    #: Counts that qualify the metrics, such as the share of ties.
    notes: dict[str, float] = field(default_factory=dict)


class Kind(ABC):
    name: ClassVar[str]
    #: Goes up whenever a metric's value can change.
    version: ClassVar[int]
    #: The primary one first.
    metrics: ClassVar[tuple[str, ...]]
    #: How many of them the board shows.
    shown: ClassVar[int | None] = None
    gold_layout: ClassVar[Layout]
    prediction_layout: ClassVar[Layout]
    #: The gold column, and the column that a model fills.
    target: ClassVar[str] = "label"
    prediction: ClassVar[str]
    #: Further columns of a task's dataset that the metrics read.
    context: ClassVar[tuple[str, ...]] = ()
    #: The attributes that hold a value a gold row.
    by_row: ClassVar[tuple[str, ...]]

    @abstractmethod
    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        """`values` holds `gold_values(table)`."""

    @classmethod
    @abstractmethod
    def gold_values(cls, table: Table) -> list[pl.Expr]:
        """What to read from a gold table, in as little memory as will do."""

    @classmethod
    @abstractmethod
    def predicted_values(cls, table: Table) -> pl.Expr:
        """Likewise, from a table of predictions."""

    @abstractmethod
    def checked(self, table: Table, values: pl.Series, rows: Ints | slice) -> Predicted:
        """The predictions in gold order, which `rows` gives, or an error naming the bad ones."""

    @abstractmethod
    def measure(self, predicted: Predicted) -> Measured: ...

    @classmethod
    def gathered(cls, table: Table, is_gold: bool) -> Table:
        """A user's table with one row for each id."""
        return table

    @classmethod
    def flat(cls, answers: pl.DataFrame) -> pl.DataFrame:
        """Ids and their answers in the columns of a predictions file."""
        return answers

    def spelled(self, predicted: Predicted) -> pl.Series:
        """Checked predictions as a clean file would hold them."""
        return pl.Series(self.prediction, predicted)

    @classmethod
    def conventions(cls, rules: Rules) -> dict[str, str]:
        """The choices on which scorers differ, for the signature."""
        return {}

    def exact_test(self, a: Predicted, b: Predicted, metric: str) -> Significance | None:
        """A better test than the one that the estimates allow, if the kind has one."""
        return None

    def subset(self, rows: Ints) -> Self:
        part = copy.copy(self)
        for name in self.by_row:
            if (values := getattr(self, name)) is not None:
                setattr(part, name, values[rows])
        return part


def text_values(table: Table, *names: str) -> list[pl.Expr]:
    return [as_text(table, name) for name in names if name in table.schema]


def codes(table: Table, values: pl.Series) -> tuple[Ints, pl.Series]:
    """`factorize`, for a column that may have no blanks."""
    if values.has_nulls():
        table.refuse(values.is_null(), f"with a blank {values.name}", "Fill it in.", values.name)
    return factorize(values)


def group_codes(table: Table, values: pl.Series) -> tuple[Ints, pl.Series]:
    """`codes`, where a slip in spelling would silently make another group and move the mean."""
    groups, names = codes(table, values)
    plain = (
        names
        if names.str.len_bytes().equals(names.str.len_chars())
        else names.str.normalize("NFKC")
    )
    plain = plain.str.to_lowercase().str.strip_suffix(".")
    if not plain.equals(names) and (twins := plain.is_duplicated()).any():
        raise InputError(
            f"{table.name} has groups that differ only in case or spelling, and may be one group "
            f"or several: {listed(names.filter(plain == plain.filter(twins)[0]))}. Spell them "
            "alike, or name them apart."
        )
    return groups, names


def in_file_order(by_gold_row: npt.NDArray[np.bool_], rows: Ints | slice) -> npt.NDArray[np.bool_]:
    flags = np.empty_like(by_gold_row)
    flags[rows] = by_gold_row
    return flags
