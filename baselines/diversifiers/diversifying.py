"""Diversifies a file of lists, for a task or on a user's own items and histories."""

import shlex
from pathlib import Path

import polars as pl

from seqbench.baselines.diversifiers.own_files import read_histories, read_items
from seqbench.baselines.diversifiers.reranking import Diversifier
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.diversity.tastes import Tastes, Towards, items_had
from seqbench.benchmarks.inputs import visible
from seqbench.benchmarks.item_lists import NO_ITEM, as_matrix, as_series, item_codes
from seqbench.benchmarks.kinds.diverse_lists import LENGTH
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.provenance import Run, record_of, write_run
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed
from seqbench.core.outputs import check_spared
from seqbench.core.progress import say, working
from seqbench.core.tables.reader import Source, read_table
from seqbench.core.tables.writer import file_form, write_table
lazy from seqbench.benchmarks.task_file import files_of


def _background(
    task: Task, split: str | None, items: Source | None, history: Source | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    catalogue = task.side_table("items") if items is None else read_items(items)
    if catalogue is None or (history is None and "history" not in task.inputs):
        raise InputError(
            f"{task.name} has no genres or histories of its own. Give --items, a table of item and "
            "genres, and --history, a table of id and item."
        )
    if history is not None:
        return catalogue, read_histories(history)
    rows = visible(task, task.predicted_split(split), labelled=False)
    return catalogue, rows.with_columns(items_had(rows["history"]))


@working("Re-ranking")
def diversify(
    task: str | Task,
    predictions: Source,
    *,
    method: str = "binomial",
    strength: float = 0.5,
    length: int = LENGTH,
    towards: Towards = "niche",
    split: str | None = None,
    items: Source | None = None,
    history: Source | None = None,
    output: str | Path | None = None,
) -> pl.DataFrame:
    """Chooses each list's first `length` items anew, for diversity as well as their scores.

    It reads no gold. For `custom/lists`, `items` gives the genres and `history` each id's past.
    """
    task, diversifier = find_task(task), Diversifier(method, strength, length, towards)
    if not issubclass(task.kind, Lists):
        raise InputError(f"Only lists can be diversified, and {task.name} is of {task.kind.name}.")
    if output is not None:
        file_form(output)
        check_spared([items, history, *files_of(task)], output)
    record = record_of(predictions)
    catalogue, histories = _background(task, split, items, history)
    table = Lists.gathered(read_table(predictions, Lists.prediction_layout, "The lists"), False)
    lists = table.collect("id", "item")
    row = item_codes(lists["id"], histories["id"])
    if (row == NO_ITEM).all() or (history is None and (row == NO_ITEM).any()):
        table.refuse(pl.Series(row == NO_ITEM), "whose id has no history", "Check the ids.", "id")
    names, scores = lists["item"].explode().struct.unnest()
    codes = item_codes(names, catalogue["item"])
    if len(unknown := names.filter(codes == NO_ITEM).drop_nulls().unique().sort()):
        if items is None or (codes == NO_ITEM).all():
            raise InputError(f"{table.name} has items that the catalogue lacks: {listed(unknown)}.")
        say(f"{len(unknown):,} items are not in the table of items, and count as having no genre.")
        catalogue = pl.concat([catalogue, unknown.to_frame("item")], how="diagonal")
        catalogue = catalogue.with_columns(pl.col("genres").fill_null([]))
        codes = item_codes(names, catalogue["item"])
    tastes = Tastes.of(catalogue, histories["history"])[row]
    if not tastes.popularity.any():
        raise InputError("None of the items in the history is in the table of items.")
    tastes.own[row == NO_ITEM] = tastes.overall
    reranked = diversifier(as_matrix(lists["item"], codes, scores.to_numpy()), tastes)
    result = Lists.flat(lists.with_columns(as_series(reranked, catalogue["item"])))
    result = result.with_columns(pl.col("score").cast(pl.Int16))
    if output is not None and "command" in record and items is None and history is None:
        words = ["seqbench", "diversify", task.address, "predictions.csv", "-o", "predictions.csv"]
        words += [f"--{key}={value}" for key, value in vars(diversifier).items()]
        command = f"{record['command']} && {shlex.join(words)}"
        write_run(Run(result, record | {"command": command}), output, task.form)
    elif output is not None:
        write_table(result, output)
    return result
