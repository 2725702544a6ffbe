"""Many exports as one table of fixations."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.core.errors import InputError, quoted
from seqbench.core.paths import user_path
from seqbench.core.progress import track
from seqbench.core.spool import Spool
from seqbench.core.tables.reader import Source, is_path, opened
from seqbench.loaders.gaze.lab.cells import key
from seqbench.loaders.gaze.lab.exports import read_export
from seqbench.loaders.gaze.lab.eyelink import is_asc, read_asc
from seqbench.loaders.gaze.lab.options import Options
from seqbench.loaders.gaze.lab.recording import SHOWING, Recording

_SUFFIXES = (".asc", ".csv", ".tsv", ".txt", ".xls", ".xlsx", ".parquet")


def _unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in (".gz", ".xz") else path


def files_of(sources: Sequence[Source], other_inputs: Collection[Source]) -> list[Source]:
    """With each folder replaced by the exports in it."""
    others = {user_path(other).resolve() for other in other_inputs if is_path(other)}
    files: list[Source] = []
    for source in sources:
        if not is_path(source) or not (folder := user_path(source)).is_dir():
            files.append(source)
            continue
        found = [
            path
            for path in sorted(folder.rglob("*"))
            if _unpacked_name(path).suffix.lower() in _SUFFIXES
            and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            and path.resolve() not in others
        ]
        if not found:
            raise InputError(f"{source} holds no file that ends in {', '.join(_SUFFIXES)}.")
        files += found
    if not files:
        raise InputError("Name at least one recording.")
    return files


def _reader_names(files: Sequence[Source]) -> list[str]:
    """For exports that name no reader: the file's name, and its folder's where names repeat."""
    paths = [
        _unpacked_name(Path(file).absolute()) if is_path(file) else Path(f"table-{at}")
        for at, file in enumerate(files, 1)
    ]
    stems = [path.stem for path in paths]
    if len(set(stems)) == len(stems):
        return stems
    if len(set(stems)) == 1 and len({path.parent.name for path in paths}) == len(paths):
        return [path.parent.name for path in paths]
    return [f"{path.parent.name}/{path.stem}" for path in paths]


def _read(file: Source, options: Options) -> Recording:
    source = opened(file)
    if isinstance(source, Spool) and is_asc(source):
        return read_asc(source, options)
    return read_export(source, options)


def _refuse_repeats(fixations: pl.DataFrame, names: list[str]) -> None:
    timed = pl.struct("reader", "screen", "showing", "eye", "start", "duration", "x", "y")
    twice = fixations.filter(pl.col("start").is_not_null(), ~timed.is_first_distinct())
    whole = fixations.group_by("file").agg(timed.hash().sum().alias("content")).sort("file")
    copies = whole.filter(~pl.col("content").is_first_distinct())
    if len(twice) or len(copies):
        file = (twice if len(twice) else copies)["file"][0]
        reader = (twice if len(twice) else fixations.filter(file=file))["reader"][0]
        raise InputError(
            f"{names[file]} repeats fixations of the reader {quoted(reader)}, which would count "
            "twice. Give each file and each row once."
        )


def read_recordings(
    files: Sequence[Source], options: Options
) -> tuple[pl.DataFrame, list[dict[str, Any]]]:
    """All fixations in order, with a `trial` number and `is_used`, and an account of each file."""
    parts = []
    accounts: list[dict[str, Any]] = []
    readers = _reader_names(files)
    for at, file in enumerate(track(files, "Reading recordings", len(files))):
        recording = _read(file, options)
        parts.append(recording.completed(readers[at]).with_columns(file=at))
        accounts.append(
            {
                "file": Path(file).name if is_path(file) else readers[at],
                "form": recording.form,
                "fixations": len(recording.fixations),
                "detector": recording.detector,
                "counter": None if options.screen_column else recording.counter,
            }
        )
    fixations = pl.concat(parts).with_columns(
        *(pl.col(name).min().over(key(name)) for name in ("reader", "screen")),
        eye=pl.col("eye").str.head(1).str.to_lowercase(),
    )
    _refuse_repeats(fixations, [account["file"] for account in accounts])
    # Both eyes' fixations would count the same time twice.
    eye, wanted = pl.col("eye"), options.eye[0]
    is_other_eye = (eye.is_in(["l", "r"]) & (eye != wanted)).fill_null(False)
    fixations = (
        fixations.sort("reader", "file", *SHOWING[1:], maintain_order=True)
        .with_columns(trial=pl.struct("file", *SHOWING).rle_id())
        .with_columns(is_used=~(is_other_eye & (eye == wanted).any().over("trial")))
    )
    return fixations.drop("file", "showing"), accounts
