"""Datasets by name."""

import shutil
from pathlib import Path

lazy import datasets

from seqbench.core.errors import InputError
from seqbench.core.writes import new_folder
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.store import build


def build_dataset(
    name: str, source: str | Path | None = None, *, out: str | Path | None = None
) -> Path:
    """Builds a dataset in the cache, and returns a folder that `datasets.load_dataset` opens.

    Raw files come from `source`, else from `$SEQBENCH_MIRROR`, else from the pinned URLs. With
    `out`, that folder is a copy in a new place.
    """
    if out is not None and Path(out).exists() and (Path(out).is_file() or any(Path(out).iterdir())):
        raise InputError(f"{out} is not empty. Name a new folder.")
    folder = build(DATASETS[name], None if source is None else Path(source).expanduser()).folder
    if out is None:
        return folder
    with new_folder(Path(out)) as draft:
        shutil.copytree(folder, draft, dirs_exist_ok=True)
    return Path(out)


def load_dataset(name: str) -> datasets.DatasetDict:
    """A whole dataset, with labels and hidden columns. `inputs` gives what a model may see."""
    return build(DATASETS[name]).load()
