"""Runs a saved model on a user's own rows."""

from pathlib import Path

import polars as pl

from seqbench.baselines.own_inputs import own_inputs
from seqbench.baselines.running import answers
from seqbench.baselines.saving import load_model
from seqbench.core.errors import InputError
from seqbench.core.render import spreadsheet_text
from seqbench.core.tables.reader import Source
from seqbench.core.tables.writer import file_form, write_table

#: Written beside each prediction, so that the file can be read on its own.
_ECHOED = ("speaker", "text", "claim")


def predict(
    model: str | Path, inputs: Source, *, output: str | Path | None = None, explain: bool = False
) -> pl.DataFrame:
    """Predicts with the model that `run` saved in the folder `model`.

    With `explain`, further columns show what each prediction rests on.
    """
    form = None if output is None else file_form(output)
    loaded, schema = load_model(Path(model))
    rows = own_inputs(inputs, schema, loaded.needs)
    reasons = loaded.explain(rows) if explain else pl.DataFrame()
    if reasons is None:
        raise InputError("This model cannot explain its predictions.")
    echoed = [name for name in _ECHOED if name in loaded.needs]
    result = pl.DataFrame([rows["id"], answers(loaded, rows), *rows.select(echoed), *reasons])
    if output is not None:
        as_text = pl.col(echoed if form in (".csv", ".tsv") else []).map_elements(
            spreadsheet_text, pl.String
        )
        write_table(result.with_columns(as_text), output)
    return result
