"""What the datasets that are built from a crawl folder share."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from seqbench.core import crawls
from seqbench.core.errors import InputError
from seqbench.loaders.loader import Splits
from seqbench.loaders.splits import stable_hash

type Schema = Mapping[str, pl.DataType | type[pl.DataType]]


def crawled_rows(folder: Path, name: str, schema: Schema) -> pl.DataFrame:
    if not crawls.read_manifest(folder).get("exported"):
        raise InputError(
            f"A crawl into {folder} is running, or was killed. Run it again to its end, or take "
            f"what it has: seqbench crawl --offline -o {folder}"
        )
    try:
        return pl.read_ndjson((folder / name).read_bytes() or b"\n", schema=schema)
    except (pl.exceptions.PolarsError, FileNotFoundError) as error:
        raise InputError(
            f"{folder / name} is damaged. Write it again: seqbench crawl --offline -o {folder}"
        ) from error


def split_of(group: str, held_share: float) -> str:
    """From the group's name alone, so that no row changes its split as a crawl grows."""
    place = int(stable_hash(group), 16) / 16**16
    return "test" if place < held_share else "dev" if place < 2 * held_share else "train"


def with_split(rows: pl.DataFrame, group: pl.Expr, held_share: float) -> pl.DataFrame:
    names = rows.select(group).to_series()
    return rows.with_columns(
        pl.Series("split", [split_of(n, held_share) for n in names], pl.String)
    )


def by_split(rows: pl.DataFrame) -> Splits:
    return {split: rows.filter(split=split) for split in ("train", "dev", "test")}
