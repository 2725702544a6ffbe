"""A Parquet file of a build under way, with the receipt that shows it to be whole."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from seqbench.core.seals import file_hash, read_sealed, write_sealed
from seqbench.core.writes import new_file
from seqbench.loaders.fingerprint import Checksums, checksums


@dataclass(frozen=True)
class Piece:
    path: Path
    rows: int
    size: int
    sha256: str
    checksums: Checksums

    @classmethod
    def write(cls, path: Path, rows: pl.DataFrame) -> Piece:
        rows.write_parquet(content := io.BytesIO(), compression="lz4", statistics=False)
        with new_file(path) as draft:
            size = draft.write_bytes(content.getbuffer())
        sha256 = hashlib.sha256(content.getbuffer()).hexdigest()
        receipt = (len(rows), size, sha256, checksums(rows))
        write_sealed(path.with_suffix(".json"), receipt)
        return cls(path, *receipt)

    @classmethod
    def find(cls, path: Path, verify: bool) -> Piece | None:
        """`verify` reads it through, as befits one that an earlier build left."""
        if not (receipt := read_sealed(path.with_suffix(".json"))) or not path.is_file():
            return None
        piece = cls(path, *receipt)
        is_whole = file_hash(path) == piece.sha256 if verify else path.stat().st_size == piece.size
        return piece if is_whole else None

    def read(self, *columns: str) -> pl.DataFrame:
        return pl.read_parquet(self.path, columns=list(columns) or None, glob=False)
