"""`labels`: one label a row."""

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Bools, Ints, dense, factorize
from seqbench.benchmarks.kinds.columns import GOLD_LABEL, GROUP, ID, PREDICTED_LABEL
from seqbench.benchmarks.kinds.kind import (
    Kind,
    Measured,
    Predicted,
    Rules,
    codes,
    group_codes,
    in_file_order,
    text_values,
)
from seqbench.benchmarks.kinds.label_names import LabelNames
from seqbench.benchmarks.metrics.f1 import Confusion
from seqbench.benchmarks.statistics.label_swaps import swap_test
from seqbench.benchmarks.statistics.paired import Significance
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table

MAX_LABELS = 100_000


class Labels(Kind):
    name, version = "labels", 1
    metrics = ("macro_f1", "micro_f1", "accuracy")
    shown = 2
    gold_layout = Layout(
        (ID, GROUP, GOLD_LABEL), (("id", "label"), ("id", "label", "group")), wary=True
    )
    prediction_layout = Layout((ID, PREDICTED_LABEL), (("id", "label"),))
    prediction = "label"
    by_row = ("gold", "groups", "units")

    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        spelling_of_row, spellings = codes(table, values["label"])
        if len(spellings) > MAX_LABELS:
            raise InputError(f"{table.name} has over {MAX_LABELS:,} labels, which is the limit.")
        self.rules = rules
        declared = {
            label for labels in (*rules.labels.values(), rules.averaged) for label in labels
        }
        self.labels = LabelNames(spellings, declared, table.name)
        self.gold = self._coded(spellings)[spelling_of_row]
        self.named = [self.labels.code(label) for label in rules.averaged]
        self.units = codes(table, values["unit"])[0] if "unit" in values else None
        self.groups: Ints = np.zeros(len(values), np.uint8)
        self.group_names = pl.Series([""])
        if "group" in values:
            self.groups, self.group_names = group_codes(table, values["group"])

    @classmethod
    def gold_values(cls, table: Table) -> list[pl.Expr]:
        return text_values(table, "label", "group", "unit")

    @classmethod
    def predicted_values(cls, table: Table) -> pl.Expr:
        return as_text(table, "label")

    @classmethod
    def conventions(cls, rules: Rules) -> dict[str, str]:
        return {"macro": "+".join(rules.averaged) or "gold-or-predicted"}

    def _coded(self, spellings: pl.Series) -> Ints:
        return np.array([self.labels.code(spelling) for spelling in spellings], np.int32)

    def _foreign(self, predicted: Ints) -> Bools:
        """Where the task gives each group its own labels: the rows that use another group's."""
        own = np.zeros((len(self.group_names), len(self.labels.names)), bool)
        own[self.groups, self.gold] = True
        for group, name in enumerate(self.group_names):
            labels = self.rules.labels.get(name, self.labels.names)
            own[group, [self.labels.code(label) for label in labels]] = True
        return np.asarray(~own[self.groups, predicted])

    def checked(self, table: Table, values: pl.Series, rows: Ints | slice) -> Predicted:
        spelling_of_row, spellings = factorize(values)
        predicted = self._coded(spellings)[spelling_of_row[rows]]
        bad = predicted < 0
        if by_group := self.rules.labels.keys() - {""}:
            bad |= self._foreign(predicted)
        if bad.any():
            group = self.group_names[int(self.groups[bad.argmax()])]
            mend = (
                f"The labels of {quoted(group)} are {listed(self.rules.labels[group], 30)}."
                if group in by_group
                else f"The labels are {listed(self.labels.names)}. If the gold happens to lack a "
                "real one, name it with --labels."
            )
            table.refuse(in_file_order(bad, rows), "with a blank or unknown label", mend, "label")
        return predicted

    def confusion(self, predicted: Predicted) -> Confusion:
        return Confusion(self.groups, self.gold, predicted)

    def measure(self, predicted: Predicted) -> Measured:
        confusion = self.confusion(predicted)
        macro, accuracy = confusion.macro_f1(self.named), confusion.accuracy()
        if self.units is not None:
            units, _ = dense(self.units)
            macro, accuracy = macro.clustered(units), accuracy.clustered(units)
        return Measured(
            # With one label a row, micro-F1 is the accuracy.
            {"macro_f1": macro, "micro_f1": accuracy, "accuracy": accuracy},
            {"groups": len(confusion.group_rows)} if len(self.group_names) > 1 else {},
        )

    def spelled(self, predicted: Predicted) -> pl.Series:
        return pl.Series("label", self.labels.names).gather(predicted)

    def exact_test(self, a: Predicted, b: Predicted, metric: str) -> Significance | None:
        if self.units is not None:  # rows of one unit cannot be swapped one by one
            return None
        return swap_test(self.groups, self.gold, a, b, metric == "macro_f1", self.named)
