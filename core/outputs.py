"""The files that a command writes, which are never those that it reads."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.core.render import spreadsheet_text
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.tables.writer import file_form, write_table
lazy from seqbench.core.figures import check_form

type Target = str | Path | None


def check_spared(inputs: Iterable[Source], target: Target) -> None:
    if target is None or target == "-" or not (written := user_path(target)).exists():
        return
    for source in filter(is_path, inputs):
        if (read := user_path(source)).exists() and read.samefile(written):
            raise InputError(f"{target} is an input, and would be replaced. Name a new file.")


def check_outside(saved: Target, *targets: Target) -> None:
    for target in filter(None, targets if saved else ()):
        folder = user_path(str(saved)).resolve()
        if target != "-" and user_path(target).resolve().is_relative_to(folder):
            raise InputError(f"Saving replaces the folder {saved}, so write {target} elsewhere.")


def check_outputs(tables: Iterable[Target], plot: Target, inputs: Iterable[Source]) -> None:
    """Refuses, before any work is done, what could not be written or would replace an input."""
    taken, sources = set(), list(inputs)
    for target in filter(None, tables):
        if target == "-":
            raise InputError("The findings go to standard output, so name a file, not -.")
        file_form(target)
        check_spared(sources, target)
        if (path := user_path(target).resolve()) in taken:
            raise InputError(f"{target} is named for two outputs. Give each its own file.")
        taken.add(path)
    if plot:
        check_form(Path(plot))


def write_for_people(rows: pl.DataFrame, target: str | Path, *only: str) -> None:
    """In CSV and TSV, text that a spreadsheet would run as a formula gets an apostrophe.

    That is so in every text column, or in those of `only` that the rows have.
    """
    if file_form(target) in (".csv", ".tsv"):
        texts = pl.col([name for name in only if name in rows] if only else pl.String)
        rows = rows.with_columns(texts.map_elements(spreadsheet_text, pl.String))
    write_table(rows, target)
