"""Runs a saved model on a user's own rows."""

from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.asking import answers
from seqbench.baselines.model import Model
from seqbench.baselines.own_code import ModelName
from seqbench.baselines.own_inputs import own_inputs
from seqbench.baselines.reading.marks import MARKED, print_readings
from seqbench.baselines.saving import load_model
from seqbench.benchmarks.protocols import protocol_of
from seqbench.core.errors import InputError
from seqbench.core.outputs import check_spared, write_for_people
from seqbench.core.paths import user_path
from seqbench.core.progress import make_way, working
from seqbench.core.tables.reader import Source, is_path, opened
from seqbench.core.tables.writer import file_form
lazy from seqbench.baselines.recs.own_log import has_histories, rows_of_log

#: Written beside each prediction, so that the file can be read on its own.
_ECHOED = ("speaker", "text", "claim")


def _rows(model: Model[Any], schema: pl.Schema, source: Source) -> pl.DataFrame:
    """Rows in the task's own form, or for a recommender a log with a row for each interaction."""
    task = model.context.task
    if protocol_of(task) and not (is_path(source) and user_path(source).is_dir()):
        source = opened(source)
        if not has_histories(source, task):
            return rows_of_log(source, task, schema, model.learned)
    headers = task.declaration.get("columns")
    return own_inputs(source, schema, model.needs, headers, headlined=task.kind.name == "lists")


@working("Predicting")
def predict(
    model: str | Path,
    inputs: Source,
    *,
    output: str | Path | None = None,
    explain: bool = False,
    show: bool = False,
    code: ModelName | None = None,
) -> pl.DataFrame:
    """Predicts with the model that `run` saved in the folder `model`.

    With `explain`, further columns show what each prediction rests on. With `show`, a speed
    reader prints each text with its read, skipped and jumped words marked. `code` names the
    class of a model of your own, which is never loaded unasked.
    """
    if show and output == "-":
        raise InputError("--show prints to standard output, so give -o a file or leave it out.")
    if output is not None:
        file_form(output)
    check_spared([inputs], output)
    loaded, schema = load_model(Path(model), code)
    rows, is_lists = _rows(loaded, schema, inputs), loaded.context.task.kind.name == "lists"
    reasons = loaded.explain(rows) if explain or show else pl.DataFrame()
    if show and (reasons is None or MARKED not in reasons):
        raise InputError("Only a model of the reading tasks can show which words it read.")
    if reasons is None:
        raise InputError("This model cannot explain its predictions.")
    predicted = answers(loaded, rows)
    # A list has a row for each item, and would repeat a whole article beside each.
    echoed = [name for name in _ECHOED if name in loaded.needs and not is_lists]
    columns = [rows["id"], predicted, *rows.select(echoed), *(reasons if explain else [])]
    result = loaded.context.task.kind.flat(pl.DataFrame(columns))
    if output is not None:
        write_for_people(result, output, *echoed, "answer", "explanation", MARKED)
    if show:
        make_way()
        print_readings(rows["id"], reasons.get_column("answer", default=predicted), reasons)
    return result
