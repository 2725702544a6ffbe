"""What a task declares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import polars as pl

from seqbench.benchmarks.forms.form import Form
from seqbench.benchmarks.kinds.kind import Kind, Rules
from seqbench.core.errors import InputError, listed, quoted
lazy from seqbench.loaders.dataset import Dataset
lazy from seqbench.loaders.fingerprint import joint_fingerprint
lazy from seqbench.loaders.loader import Loader
lazy from seqbench.loaders.store import cached, obtain, scan_split

FOLD = "fold"


@dataclass(frozen=True)
class Reported:
    """A published figure. It stands beside the board and is never ranked."""

    name: str
    metrics: Mapping[str, float]
    source: str


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    summary: str
    kind: type[Kind]
    #: Goes up whenever the inputs or the rules change.
    version: int = 1
    #: None for a task on the user's own gold.
    dataset: Loader | None = None
    #: The dataset's version and joint fingerprint, as `version#fingerprint`. Empty where the
    #: rows are not known ahead, and the task is on those that were built last.
    pin: str = ""
    #: The columns that a model may see, besides the id. All others are hidden.
    inputs: tuple[str, ...] = ()
    #: Hidden columns that come with the labels, as further things to learn from.
    taught: tuple[str, ...] = ()
    #: The splits that can be scored. The board ranks the first.
    splits: tuple[str, ...] = ("test", "dev")
    #: Splits with no labels, which can be predicted but not scored.
    blind_splits: tuple[str, ...] = ()
    #: Whether the ranked split's labels are kept off the Hub.
    hidden_labels: bool = False
    #: Whether the one split has a `fold` column in place of train and dev.
    cross_validated: bool = False
    #: What sets the folds apart. A model may read the inputs of a held-out domain or period. It
    #: learns a period from the earlier ones, and from the rows of `train` up to its own fold.
    folds: Literal["chance", "domain", "period"] = "chance"
    #: The column within whose values the reference baselines count labels, if not the group.
    strata: str | None = None
    #: The column within whose values the metrics are computed.
    group: str | None = None
    #: What intervals and tests treat as drawn independently.
    unit: str = "row"
    #: The column that ties rows into one unit, where that is not the group.
    unit_column: str | None = None
    #: Whether rows give one another's labels away, so that each is predicted alone.
    rows_alone: bool = False
    #: Where later rows' inputs hold earlier rows' labels: the column that numbers the turns in
    #: which rows are predicted.
    turn: str | None = None
    #: The metrics that the board shows, the primary first, where they are not the kind's.
    shown: tuple[str, ...] = ()
    slices: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    form: Form = field(default_factory=Form)
    #: The splits whose rows are in an order that a file of bare lines can follow.
    ordered_splits: tuple[str, ...] = ()
    reported: tuple[Reported, ...] = ()
    notes: tuple[str, ...] = ()
    #: For a user's own task: its file, and the keys in it.
    file: Path | None = None
    declaration: Mapping[str, Any] = field(default_factory=dict)

    @property
    def primary(self) -> str:
        return self.board_metrics[0]

    @property
    def answers(self) -> tuple[str, ...]:
        """The columns that a model gets only for the rows that it learns from."""
        return (self.kind.target, *self.taught)

    @property
    def board_metrics(self) -> tuple[str, ...]:
        return self.shown or self.kind.metrics[: self.kind.shown]

    @property
    def streamed(self) -> bool:
        """Whether its splits are too large to hold, and are read a file at a time."""
        return self.dataset is not None and not callable(self.dataset.read)

    @property
    def address(self) -> str:
        """What names it in a command."""
        return str(self.file or self.name)

    @property
    def made_up(self) -> bool:
        bundled = self.dataset is not None and self.dataset.bundled is not None
        return bundled or bool(self.declaration.get("made_up"))

    @property
    def data(self) -> str:
        if self.dataset is None:
            return "none"
        pin = self.pin or (built.pin if (built := cached(self.dataset)) else "not-built")
        return f"{self.dataset.name}@{pin}"

    def predicted_split(self, split: str | None) -> str:
        return split if split and split in self.blind_splits else self.scored_split(split)

    def scored_split(self, split: str | None) -> str:
        if split is not None and split not in self.splits:
            raise InputError(
                f"{self.name} has no split {quoted(split)} to score. It has {listed(self.splits)}."
            )
        return split or self.splits[0]

    def _loader(self) -> Loader:
        if self.dataset is None:
            raise InputError(
                f"{self.name} has no dataset. It scores against your own gold, given with --gold."
            )
        found = f"{self.dataset.version}#{joint_fingerprint(self.dataset.fingerprints)}"
        if found != self.pin and (self.pin or self.dataset.fingerprints):
            raise InputError(f"{self.name} is pinned to {self.data}, but its loader gives {found}.")
        return self.dataset

    def built(self) -> Dataset:
        return cached(self._loader()) or obtain(self._loader())

    def withholds(self, split: str) -> bool:
        """Whether the copy in use was published without this split's labels."""
        return self.kind.target in self.built().withheld(split)

    def scan(self, split: str) -> pl.LazyFrame:
        """All the columns of a split, hidden ones too, from verified Parquet."""
        return scan_split(self._loader(), split)

    def side_table(self, name: str) -> pl.DataFrame | None:
        """What the dataset holds besides examples, such as `items`. Every model may see it."""
        has_it = (
            self.dataset and name in self.dataset.side_tables and name in self.built().fingerprints
        )
        return self.scan(name).collect() if has_it else None
