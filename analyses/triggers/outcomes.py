"""What the triggers did: the drop in accuracy, and how often the true label held."""

from typing import Any

import polars as pl

from seqbench.baselines.factcheck.labels import JUDGEMENTS
from seqbench.baselines.neural.entailment import Entailment
from seqbench.benchmarks.statistics.estimate import Mean, score

METHODS = NONE, CONTROL, PLAIN, GUIDED, WRITTEN = (
    *("no trigger", "random words", "hotflip", "hotflip + entailment", "generated"),
)
_EXAMPLES = 6


def said_by(model: Entailment, rows: pl.DataFrame) -> pl.Series:
    return pl.Series(JUDGEMENTS).gather(
        model.log_chances(rows["evidence", "claim"].rows()).argmax(1)
    )


def with_outcomes(rows: pl.DataFrame, model: Entailment, judge: Entailment) -> pl.DataFrame:
    """`row` names the pair that each was made from, whose own outcome the drop is taken from."""
    said, label = pl.col("said"), pl.col("label")
    rows = rows.with_columns(said=said_by(model, rows), label_held=said_by(judge, rows) == label)
    right = (said == label).cast(float)
    return rows.with_columns(
        accuracy=right,
        drop=right.filter(pl.col("method") == NONE).first().over("row") - right,
        on_target=pl.when(pl.col("target") != "").then(said == pl.col("target")),
        fooled=pl.col("label_held") & (said != label),
    )


def by_trigger(rows: pl.DataFrame) -> pl.DataFrame:
    means = pl.col("accuracy", "drop", "on_target", "label_held", "fooled").mean()
    keys = "label", "method", "target", "trigger"
    return rows.group_by(keys, maintain_order=True).agg(pl.len().alias("claims"), means)


def by_method(rows: pl.DataFrame) -> pl.DataFrame:
    """A pair is attacked towards two targets, so the pair is the interval's unit."""
    found: list[dict[str, Any]] = []
    for method in METHODS:
        if len(own := rows.filter(method=method)):
            pairs = own.group_by("row").agg(pl.col("accuracy").mean())
            accuracy = score(Mean(pairs["accuracy"].to_numpy()))
            found.append(
                {"method": method, "claims": len(own), "accuracy": accuracy.value}
                | {"low": accuracy.low, "high": accuracy.high}
                | own.select(pl.col("drop", "label_held", "fooled").mean()).row(0, named=True)
            )
    return pl.DataFrame(found)


def written_examples(rows: pl.DataFrame) -> pl.DataFrame:
    """Those that fooled the model come first."""
    written = rows.filter(method=WRITTEN).sort("fooled", descending=True, maintain_order=True)
    shown = written.filter(pl.int_range(pl.len()).over("trigger", "fooled") < 2).head(_EXAMPLES)
    return shown.select("trigger", "claim", "label", "label_held", "said").with_columns(
        pl.col("label_held").cast(pl.String)
    )
