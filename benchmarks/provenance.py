"""Predictions with the record of how they were made, which travels in a file beside them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.forms.form import Form
from seqbench.core.seals import file_hash
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.writes import json_text, new_file


@dataclass(frozen=True)
class Run:
    predictions: pl.DataFrame
    #: The command, model, settings, seed, training time and size.
    record: dict[str, Any]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets a run stand wherever a table can."""
        return self.predictions.__arrow_c_stream__(requested_schema)


def _record_path(predictions: Path) -> Path:
    return predictions.with_name(predictions.name + ".run.json")


def write_run(run: Run, output: str | Path, form: Form) -> None:
    if output == "-":
        form.write(run.predictions, output)
        return
    # The record's draft keeps other runs out, so that it cannot get the hash of theirs.
    with new_file(_record_path(Path(output))) as draft:
        form.write(run.predictions, output)
        record = run.record | {"sha256": file_hash(Path(output))}
        draft.write_text(json_text(record), encoding="utf-8", newline="\n")


def record_of(source: Source) -> dict[str, Any]:
    """Empty unless `seqbench run` made the predictions and they were not changed since."""
    if isinstance(source, Run):
        return source.record
    if is_path(source):
        with suppress(OSError, ValueError):
            record = json.loads(_record_path(Path(source)).read_bytes())
            if isinstance(record, dict) and record.pop("sha256", None) == file_hash(Path(source)):
                return record
    return {}
