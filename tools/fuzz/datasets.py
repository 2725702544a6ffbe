"""What must hold of any dataset that was built, whatever from."""

from pathlib import Path

import polars as pl

from seqbench.loaders.dataset import Dataset
from seqbench.loaders.soundness import leaves
from tools.fuzz.case import require

_ANSWERS = ("id", "label", "item", "reference")


def checked_rows(folder: Path) -> dict[str, str]:
    """Returns the fingerprints."""
    dataset = Dataset.open(folder)
    for split in dataset.fingerprints:
        for column in dataset.scan(split).collect():
            where = f"{column.name} of {dataset.manifest['name']}"
            require(column.name not in _ANSWERS or not column.has_nulls(), f"a blank {where}")
            require(column.name != "id" or column.dtype == pl.String, f"a typed {where}")
            numbers = (leaf for leaf in leaves(column) if leaf.dtype.is_float())
            require(all(leaf.is_finite().all() for leaf in numbers), f"no finite {where}")
    return dict(dataset.fingerprints)
