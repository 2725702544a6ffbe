"""For studies: each model with and without one of its inputs, fitted on rows of the study's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from seqbench.baselines.asking import answers, fitted_model
from seqbench.baselines.model import Model
from seqbench.baselines.own_code import find_model
from seqbench.baselines.rounds import Round
from seqbench.baselines.running import checked_settings
from seqbench.benchmarks.item_lists import Matrix
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.extras import missing_for
from seqbench.core.tables.table import LINE, Table

MOST_MODELS = 10


@dataclass(frozen=True)
class Variant:
    name: str
    #: Whether it reads the input in question. None if it has no setting for that.
    reads: bool | None
    type: type[Model[Any]]
    settings: Any

    @property
    def word(self) -> str:
        return {True: "with", False: "without", None: "-"}[self.reads]

    def lists(self, task: Task, round_: Round, seed: int) -> pl.Series:
        """For the rows of the round's test, which the model gets with no ids or answers."""
        with TemporaryDirectory() as folder:
            model = fitted_model(self.type, self.settings, task, seed, round_, Path(folder))
        found = []
        for part in round_.test:
            rows = part().select(task.inputs).with_row_index("id").cast({"id": pl.String})
            entries = task.kind.flat(pl.DataFrame([rows["id"], answers(model, rows)]))
            lists = entries.group_by("id", maintain_order=True).agg(item=pl.struct("item", "score"))
            found.append(lists["item"])
        return pl.concat(found)


def variants(task: Task, names: Sequence[str], usual: Sequence[str], switch: str) -> list[Variant]:
    """With no `names`, those of `usual` that are installed. `switch` names a setting."""
    chosen = names or [name for name in usual if not missing_for(find_model(name).type.extra)]
    if len(chosen) > MOST_MODELS:
        raise InputError(f"The study takes {MOST_MODELS} models at most.")
    found = []
    for model in map(find_model, dict.fromkeys(chosen)):
        settings = checked_settings(task, model, {})
        if not hasattr(settings, switch) or switch in model.type.needs:
            found.append(
                Variant(model.name, switch in model.type.needs or None, model.type, settings)
            )
        else:
            found += [
                Variant(model.name, reads, model.type, replace(settings, **{switch: reads}))
                for reads in (True, False)
            ]
    return found


def gold_of(task: Task, rows: pl.DataFrame) -> tuple[Lists, Table]:
    """The task's scorer for other rows than its own."""
    table = Table("The study", rows.lazy().with_row_index(LINE, 1), "row")
    kind = task.kind(table, rows, replace(task.rules, items=task.side_table("items")))
    assert isinstance(kind, Lists)
    return kind, table


def checked(gold: tuple[Lists, Table], lists: pl.Series) -> Matrix:
    return gold[0].checked(gold[1], lists, slice(None))
