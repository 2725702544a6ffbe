"""`extracts`: some of a row's sentences, picked by their numbers from 0."""

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Ints
from seqbench.benchmarks.kinds.columns import ID
from seqbench.benchmarks.kinds.kind import Kind, Measured, Predicted, Rules, in_file_order
from seqbench.benchmarks.statistics.estimate import Mean
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table
lazy from seqbench.benchmarks.kinds.sentence_lists import sentence_lists
lazy from seqbench.benchmarks.metrics.rouge import MOST_BYTES_A_PAIR, rouge

_SENTENCES = Column("sentences", ("sentences?", "document|article|ruling|source|text"))
_REFERENCE = Column(
    "reference",
    ("references?", "summary|justification|explanation|gold|target"),
    takes_leftover=True,
)
_PICKS = Column(
    "picks", ("picks?", "picked|selected|selection|indices|pred|predictions?"), takes_leftover=True
)
_NUMBERS = r"^[\[(]?\s*([0-9]{1,9}(\.0?)?(\s*[,;\s]\s*[0-9]{1,9}(\.0?)?)*,?)?\s*[\])]?$"


def _written(picks: pl.Expr) -> pl.Expr:
    """In brackets, so that no spreadsheet takes them for a number or a date."""
    numbers = picks.cast(pl.List(pl.String)).list.join(" ", ignore_nulls=False)
    return pl.format("[{}]", numbers).alias("picks")


def _numbers(written: pl.Series) -> pl.Series:
    return written.str.replace_all(r"\.0", "").str.extract_all(r"\d+").cast(pl.List(pl.Int64))


def picked_text(sentences: pl.Series, picks: pl.Series) -> pl.Series:
    return sentences.list.gather(picks).list.join(" ")


class Extracts(Kind):
    name, version = "extracts", 1
    metrics = ("rouge1", "rouge2", "rougeL")
    gold_layout = Layout((ID, _SENTENCES, _REFERENCE))
    prediction_layout = Layout((ID, _PICKS), (("id", "picks"),))
    target, prediction, context = "reference", "picks", ("sentences",)
    by_row = ("sentences", "references")

    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        self.sentences, self.references = values["sentences"], values["reference"]
        empty = self.sentences.list.len().fill_null(0) == 0
        table.refuse(empty, "with no sentences", "Fill them in.")
        table.refuse(
            ~self.references.str.contains("[a-zA-Z0-9]").fill_null(False),
            "whose reference has no word that ROUGE reads",
            "As in rouge-score, words are runs of the letters a to z and digits.",
            "reference",
        )
        size = self.sentences.list.eval(pl.element().str.len_bytes() + 1).list.sum()
        table.refuse(
            size + self.references.str.len_bytes() > MOST_BYTES_A_PAIR,
            f"of over {MOST_BYTES_A_PAIR >> 20} MiB, which is the limit",
            "Cut the document into parts.",
        )

    @classmethod
    def gold_values(cls, table: Table) -> list[pl.Expr]:
        return [sentence_lists(table, "sentences"), as_text(table, "reference")]

    @classmethod
    def predicted_values(cls, table: Table) -> pl.Expr:
        is_list = isinstance(table.schema["picks"], pl.List | pl.Array)
        return _written(pl.col("picks")) if is_list else as_text(table, "picks")

    @classmethod
    def flat(cls, answers: pl.DataFrame) -> pl.DataFrame:
        is_list = answers.schema["picks"].is_nested()
        return answers.with_columns(_written(pl.col("picks"))) if is_list else answers

    @classmethod
    def conventions(cls, rules: Rules) -> dict[str, str]:
        return {"stemming": "none"}

    def checked(self, table: Table, values: pl.Series, rows: Ints | slice) -> Predicted:
        table.refuse(
            ~values.str.contains(_NUMBERS).fill_null(False),
            "whose picks are blank or not sentence numbers",
            "Write whole numbers from 0, such as [0 3 4], or [] to pick nothing.",
            "picks",
        )
        picks = _numbers(values)
        repeated = picks.list.n_unique() < picks.list.len()
        table.refuse(repeated, "with a sentence picked twice", "Pick each once.", "picks")
        picks = picks[rows]
        beyond = (picks.list.max() >= self.sentences.list.len()).fill_null(False)
        table.refuse(
            in_file_order(beyond.to_numpy(), rows),
            "with a pick past the last sentence",
            "Sentences are numbered from 0.",
            "picks",
        )
        return pl.select(_written(pl.lit(picks))).to_series().to_numpy()

    def measure(self, predicted: Predicted) -> Measured:
        picks = _numbers(pl.Series(predicted, dtype=pl.String))
        scores = rouge(self.references, picked_text(self.sentences, picks))
        return Measured(
            dict(zip(self.metrics, map(Mean, scores), strict=True)),
            {"sentences_picked": float(np.mean(picks.list.len().to_numpy()))},
        )
