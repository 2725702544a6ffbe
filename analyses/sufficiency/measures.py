"""What a model's answers say about its use of evidence."""

from typing import Any

import numpy as np
import polars as pl
lazy from sklearn.metrics import roc_auc_score

from seqbench.baselines.factcheck.labels import JUDGEMENTS, NOT_ENOUGH, REFUTED, SUPPORTED
from seqbench.baselines.neural.entailment import CONTRADICTION, ENTAILMENT, NEUTRAL, Entailment
from seqbench.benchmarks.statistics.estimate import Mean, score


def answered(rows: pl.DataFrame, evidence: str, model: Entailment) -> pl.DataFrame:
    """What the model `said`, the side that it `leans` to, and its log-chance of `doubt`."""
    chances = model.log_chances(rows.select(evidence, "claim").rows())
    supports = chances[:, ENTAILMENT] > chances[:, CONTRADICTION]
    return rows.with_columns(
        said=pl.Series(JUDGEMENTS).gather(chances.argmax(1)),
        leans=np.where(supports, SUPPORTED, REFUTED),
        doubt=chances[:, NEUTRAL],
    )


def _with_interval(name: str, hits: pl.Series) -> dict[str, float | None]:
    share = score(Mean(hits.cast(float).to_numpy()))
    return {name: share.value, "low": share.low, "high": share.high}


def noticing(name: str, rows: pl.DataFrame) -> dict[str, Any]:
    """Of rows answered on their reduced evidence, with `was_right` on the full one."""
    lacking, enough = rows.filter(~pl.col("enough")), rows.filter("enough")
    noticed = lacking["said"] == NOT_ENOUGH
    has_both = len(lacking) and len(enough)
    return {
        "removed": name,
        "full_accuracy": rows["was_right"].mean(),
        "too_little": len(lacking),
        **_with_interval("noticed", noticed),
        "noticed_if_right": noticed.filter(lacking["was_right"]).mean(),
        "enough": len(enough),
        "kept": (enough["said"] == enough["label"]).mean(),
        "auc": float(roc_auc_score(~rows["enough"], rows["doubt"])) if has_both else None,
    }


def accuracy(name: str, rows: pl.DataFrame) -> dict[str, Any]:
    """The pairs of a `group` are made from one another, so the group is the interval's unit."""
    right = pl.col("leans") == pl.col("label")
    groups = rows.group_by("group").agg(share=right.mean(), whole=right.all())
    return {
        "pairs": name,
        "rows": len(rows),
        **_with_interval("accuracy", groups["share"]),
        "three_way": (rows["said"] == rows["label"]).mean(),
        "whole_groups": groups["whole"].mean() if len(groups) < len(rows) else None,
    }
