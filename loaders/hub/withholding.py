"""A copy of a dataset in which one split has nothing but what a model may see."""

import copy
from collections.abc import Collection
from pathlib import Path

import polars as pl

from seqbench.core.render import markdown_text
from seqbench.core.seals import file_hash
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import write_json, write_text
from seqbench.loaders.dataset import CARD, MANIFEST, Dataset, inside
from seqbench.loaders.fingerprint import fingerprint
from seqbench.loaders.writing import shard_name


def withholding(dataset: Dataset, split: str, shown: Collection[str], folder: Path) -> Dataset:
    """The other columns are null and keep their types, since one config has one schema.

    The split keeps its fingerprint, which names the version that these rows were cut from.
    """
    manifest, card = copy.deepcopy(dataset.manifest), (dataset.folder / CARD).read_text("utf-8")
    (folder / "data").mkdir()
    for other in dataset.fingerprints.keys() - {split}:
        for name in dataset.files(other):
            dataset.verified(other, name).copy(inside(folder, name))
    about = manifest["splits"][split] | {"files": {}}
    for number, name in enumerate(dataset.files(split)):
        rows = dataset.scan_file(split, name).collect()
        about["withheld"] = [column for column in rows.columns if column not in shown]
        rows = rows.with_columns(pl.lit(None, rows.schema[c]).alias(c) for c in about["withheld"])
        shard = shard_name(split, fingerprint(rows), number)
        write_table(rows, folder / shard)
        about["files"][shard] = file_hash(folder / shard)
        card = card.replace(name, shard)
    manifest["splits"][split] = about
    write_json(folder / MANIFEST, manifest)
    write_text(
        folder / CARD,
        f"{card}\n## Withheld\n\nIn the {split} split, these columns are empty: "
        f"{markdown_text(', '.join(about['withheld']))}. Its fingerprint is that of the whole "
        "rows.\n",
    )
    return Dataset(folder, manifest)
