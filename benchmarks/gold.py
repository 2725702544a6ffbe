"""A task's gold, from its dataset or from the user, and predictions checked against it."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from seqbench.benchmarks.kinds.kind import Predicted
from seqbench.benchmarks.matching import KEY, Keyed, key_of, match
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, counted, listed, quoted
from seqbench.core.tables.reader import Source
from seqbench.core.tables.table import LINE, Table

BY = "by"
_TREC_ADVICE = (
    " A ranking task has a fixed list of candidates: cut the run down to the documents in the "
    "qrels, and give the ones that it did not retrieve the lowest score. Or score the top 100 "
    "of each query with custom/lists."
)


def _dataset_table(task: Task, split: str, by: str | None) -> Table:
    wanted = {"group": task.group, "unit": task.unit_column, BY: by if by in task.slices else None}
    rows = task.scan(split)
    if task.withholds(split):
        build = f" Or build them: seqbench data build {task.built().manifest['name']}"
        raise InputError(
            f"This copy of {task.name} came without its {split} labels. Score --split dev, or "
            f"send your predictions to whoever runs its board.{'' if task.file else build}"
        )
    wanted |= {name: name for name in task.form.gold_columns}
    stored = {name: column for name, column in wanted.items() if column in rows.collect_schema()}
    rows = rows.select("id", task.kind.target, *task.kind.context, **stored)
    return Table(f"The {split} split of {task.name}", rows.with_row_index(LINE, 1), "row")


class Gold:
    def __init__(
        self,
        task: Task,
        split: str | None = None,
        source: Source | None = None,
        by: str | None = None,
        labels: Sequence[str] = (),
    ) -> None:
        self.task, self.is_own = task, source is not None
        self.split = split if self.is_own else task.scored_split(split)
        if labels and (task.kind.prediction != "label" or not self.is_own):
            raise InputError("--labels names the labels of your own --gold for a labels task.")
        if source is None:
            self.table = _dataset_table(task, task.scored_split(split), by)
        else:
            layout = replace(task.kind.gold_layout, also={BY: by} if by else {})
            self.table = task.kind.gathered(task.form.gold(source, layout), is_gold=True)
        rules = replace(task.rules, labels={"": labels}) if labels else task.rules
        if source is None:
            rules = replace(rules, items=task.side_table("items"))
        # TREC files name a document once for each query.
        columns = ("group", "id") if "grade" in self.table.schema else ("id",)
        keys = [key_of(self.table, columns)] if "id" in self.table.schema else []
        values = self.table.collect(*keys, *task.kind.gold_values(self.table))
        self.rows = len(values)
        self._keyed = Keyed.of(self.table, columns, values[KEY]) if keys else None
        values = values.drop(KEY, strict=False)
        self.kind = task.kind(self.table, values, rules)

    @property
    def unit(self) -> str:
        """A user's own gold does not say which rows belong together."""
        return "row" if self.task.unit_column and self.is_own else self.task.unit

    @property
    def signature(self) -> str:
        kind = self.task.kind
        parts = {
            "task": f"{self.task.name}@{self.task.version}",
            "data": "own-gold" if self.is_own else self.task.data,
            **({"split": self.split} if self.split else {}),
            "metrics": f"{kind.name}@{kind.version}",
            **kind.conventions(self.task.rules),
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    def slice_values(self, by: str) -> pl.Series:
        column = (
            BY
            if BY in self.table.schema
            else "group"
            if by in ("group", self.task.group)
            else by.lower()
        )
        if column not in self.table.schema:
            choices = "." if self.is_own else f"; it has {listed(self.task.slices) or 'none'}."
            raise InputError(f"{self.table.name} has no column {quoted(by)} to slice by{choices}")
        return self.table.collect(column)[column]

    def read(self, source: Source, run: str | None = None) -> Predicted:
        """The predictions in gold order. Anything amiss is an error: nothing is scored in part."""
        table = self.task.form.predictions(
            source, self.task.kind.prediction_layout, self.table, run
        )
        table = self.kind.gathered(table, is_gold=False)
        value = self.kind.predicted_values(table)
        if self._keyed is None or "id" not in table.schema:
            values = table.collect(value).to_series()
            self._check_lines(table, len(values))
            return self.kind.checked(table, values, slice(None))
        columns = ("group", "id") if "group" in table.schema else ("id",)
        if columns != self._keyed.columns:
            self._keyed = self._keyed.rekeyed(columns)
        keys, values = table.collect(key_of(table, columns), value)
        keyed = Keyed.of(table, columns, keys)
        del keys  # the array has its own copy
        rows = match(self._keyed, keyed, _TREC_ADVICE if "grade" in self.table.schema else "")
        del keyed
        return self.kind.checked(table, values, rows)

    def _check_lines(self, table: Table, lines: int) -> None:
        if "id" in table.schema:
            raise InputError(
                f"{self.table.name} has no ids, so it can only be matched with bare lines. "
                f"Give it ids, or take them out of {table.name}."
            )
        if not self.is_own and self.split not in self.task.ordered_splits:
            raise InputError(
                f"{table.name} has no ids, and the official row order of the {self.split} split "
                f"is not known. Write {listed(self.task.kind.prediction_layout.required)} columns, "
                "or give the file whose order you followed with --gold."
            )
        if lines != self.rows:
            raise InputError(
                f"{table.name} has {counted(lines, 'line')} and the gold has {self.rows:,}. With "
                "no ids, lines are matched in order: write one for each gold row."
            )
