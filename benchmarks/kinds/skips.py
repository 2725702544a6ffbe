"""`skips`: a 0 or 1 for each track of a session's second half."""

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Ints
from seqbench.benchmarks.kinds.columns import GOLD_SKIPS, ID, PREDICTED_SKIPS
from seqbench.benchmarks.kinds.kind import Kind, Measured, Predicted, Rules, in_file_order
from seqbench.benchmarks.metrics.skips import (
    MAX_TRACKS,
    average_accuracy,
    leading_bit,
    lengths,
    right_at,
)
from seqbench.benchmarks.statistics.estimate import Mean
from seqbench.core.errors import EXAMPLES_SHOWN, InputError
from seqbench.core.tables.layout import Layout
from seqbench.core.tables.table import Table

_KEEP_ZEROS = "Spreadsheets and pandas drop leading zeros unless the column is read as text."


def _text(table: Table) -> pl.Expr:
    column, dtype = pl.col("skips"), table.schema["skips"]
    if isinstance(dtype, pl.List | pl.Array):
        return (
            column.cast(pl.List(pl.Int8)).cast(pl.List(pl.String)).list.join("", ignore_nulls=False)
        )
    if dtype != pl.String:
        raise InputError(f"{table.name} holds its skips as numbers, not as text. {_KEEP_ZEROS}")
    return column


def _packed(text: pl.Expr) -> pl.Expr:
    """Behind a 1, so that the number keeps the leading zeros. Null if it is not 0s and 1s."""
    return ("1" + text).str.to_integer(base=2, strict=False).alias("skips")


def _sessions(table: Table, quick: pl.Series) -> Ints:
    if quick.has_nulls():  # perhaps lists that were written out, such as [0, 1, 1]
        listed = _text(table).str.to_lowercase().str.replace_many(["true", "false"], ["1", "0"])
        bits = listed.str.replace_all(r"\.0\b", "").str.replace_all(r"[\[\],\s]", "")
        quick = table.collect(_packed(bits))["skips"]
    table.refuse(
        (quick < 2).fill_null(True),
        "whose skips are blank or not 0s and 1s",
        f"Write a 0 or 1 for each track, such as 01101, for up to {MAX_TRACKS} tracks.",
        "skips",
    )
    return quick.shrink_dtype().to_numpy()


class Skips(Kind):
    name, version = "skips", 1
    metrics = ("mean_average_accuracy", "first_track_accuracy")
    gold_layout = Layout((ID, GOLD_SKIPS), (("id", "skips"),), wary=True)
    prediction_layout = Layout((ID, PREDICTED_SKIPS), (("id", "skips"),))
    target = prediction = "skips"
    by_row = ("gold",)

    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        self.gold = _sessions(table, values["skips"])

    @classmethod
    def gold_values(cls, table: Table) -> list[pl.Expr]:
        return [cls.predicted_values(table)]

    @classmethod
    def predicted_values(cls, table: Table) -> pl.Expr:
        return _packed(_text(table))

    def checked(self, table: Table, values: pl.Series, rows: Ints | slice) -> Predicted:
        predicted = _sessions(table, values)[rows]
        # Of two numbers with one leading bit, what they share outweighs what they do not.
        if (unequal := (predicted ^ self.gold) > (predicted & self.gold)).any():
            needed = np.empty(len(predicted), np.int8)
            needed[rows] = lengths(self.gold)
            bad = np.flatnonzero(in_file_order(unequal, rows))
            remarks = [f"needs {length}" for length in needed[bad[:EXAMPLES_SHOWN]]]
            problem = table.problem(bad, "of the wrong length", "skips", remarks=remarks)
            raise InputError(f"{problem}\nGive one digit for each track to predict. {_KEEP_ZEROS}")
        return predicted

    def _misses(self, predicted: Predicted) -> Ints:
        return np.asarray(predicted ^ self.gold | leading_bit(self.gold))

    def measure(self, predicted: Predicted) -> Measured:
        misses = self._misses(predicted)
        first_right = misses & leading_bit(misses) >> 1 == 0
        return Measured(
            {
                "mean_average_accuracy": Mean(average_accuracy(misses)),
                "first_track_accuracy": Mean(first_right.view(np.uint8)),
            }
        )

    def by_position(self, predicted: Predicted) -> list[Mean]:
        """Accuracy at each predicted position, over the sessions that are that long."""
        misses, tracks = self._misses(predicted), lengths(self.gold)
        return [
            Mean(right_at(misses, tracks, position)[tracks >= position].view(np.uint8))
            for position in range(1, int(tracks.max()) + 1)
        ]

    def spelled(self, predicted: Predicted) -> pl.Series:
        return pl.Series("skips", [f"{session:b}"[1:] for session in predicted.tolist()])
