"""Our metrics for Hugging Face's `evaluate`, which matches predictions to gold by position."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.catalogue import KINDS, TASKS, find_task
from seqbench.benchmarks.evaluation import evaluate
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.table import Table

#: For each kind, the types that a prediction and its reference may have. Brackets mean a list.
SHAPES = {
    "labels": [("string", "string"), ("float64", "float64")],
    "scores": [("float64", "float64")],
    "ranking": [("[float64]", "[float64]"), ("float64", "float64")],
    "skips": [("string", "string"), ("[int8]", "[int8]")],
    "lists": [("[string]", "[string]"), ("[int64]", "[int64]")],
    "extracts": [("[int64]", "string")],
}


def metric_module() -> str:
    """The path for `evaluate.load(path, NAME)`. NAME is a metric, a kind or a task."""
    return str(Path(__file__).with_name("hf_metric.py"))


def chosen(name: str) -> tuple[Task, str | None]:
    """The task that scores `name`, and the one metric wanted, if it is one."""
    if "/" in name or name.endswith(".toml"):
        return find_task(name), None
    # Picks mean nothing without their sentences, which only a task has.
    tasks = {kind: TASKS[f"custom/{kind}"] for kind in KINDS if kind != "extracts"}
    if name in tasks:
        return tasks[name], None
    # Of two kinds with one metric, the first has the bare name and the other is `kind.metric`.
    for kind, task in tasks.items():
        if (metric := name.removeprefix(f"{kind}.")) in task.kind.metrics:
            return task, metric
    raise InputError(
        f"seqbench has no metric {quoted(name)}. After the path, give evaluate.load a metric such "
        f"as 'macro_f1', a task, or a kind: {listed(tasks)}."
    )


def computed(
    name: str,
    predictions: Sequence[Any],
    references: Sequence[Any],
    groups: Sequence[Any] | None = None,
    intervals: bool = False,
    split: str | None = None,
) -> dict[str, float | None]:
    """For a task with data, `references` are the rows' ids."""
    task, metric = chosen(name)
    if groups is not None and (len(groups) != len(references) or task.dataset):
        raise InputError("`groups` holds a value for each reference. A task has its own groups.")
    rows = pl.DataFrame({"given": list(predictions), "gold": list(references)})
    rows = rows if groups is None else rows.with_columns(pl.Series("group", groups))
    if task.kind.name == "ranking" and rows["given"].dtype.is_nested():  # a list for each query
        if (rows["given"].list.len() != rows["gold"].list.len()).any():
            raise InputError("Each query needs as many scores as it has references.")
        rows = rows.select("given", "gold").with_row_index("group").explode("given", "gold")
    rows = rows.with_row_index("id")
    ids = "gold" if task.dataset else "id"
    answers = task.kind.flat(rows.select(id=ids, **{task.kind.prediction: "given"}))
    gold = None if task.dataset else rows.drop("given").rename({"gold": task.kind.target})
    labels: list[str] = []
    if gold is not None and task.kind.name == "labels":
        # As in scikit-learn, any value is a label, whether or not a reference has it.
        table = Table("The labels", rows.lazy())
        both = (table.collect(as_text(table, name))[name] for name in ("given", "gold"))
        labels = pl.concat(both).drop_nulls().unique().to_list()
    result: dict[str, float | None] = {}
    scored = evaluate(task, answers, gold=gold, split=split, labels=labels)
    for key, score in scored.metrics.items():
        if metric in (None, key):
            result[key] = score.value
            result |= {f"{key}_low": score.low, f"{key}_high": score.high} if intervals else {}
    return result
