"""One raw file or archive into pieces. Whatever an earlier try finished is kept."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from seqbench.core.archives import unpacking
from seqbench.core.errors import InputError
from seqbench.core.progress import track
from seqbench.core.seals import read_sealed, write_sealed
from seqbench.loaders.streaming.blocks import blocks
from seqbench.loaders.streaming.files import files_in
from seqbench.loaders.streaming.pieces import Piece
from seqbench.loaders.streaming.plan import Pieces, Streamed

_DONE = "done.json"


@dataclass(frozen=True)
class Conversion:
    plan: Streamed
    source: Path
    block_bytes: int
    work: Path

    @property
    def folder(self) -> Path:
        """Another one as soon as the source changes."""
        status = self.source.stat()
        stamp = f"{self.source} {status.st_size} {status.st_mtime_ns} {self.block_bytes}"
        return self.work / hashlib.sha256(stamp.encode()).hexdigest()[:16]

    def finished(self, verify: bool = False) -> Pieces | None:
        if (files := read_sealed(done := self.folder / _DONE)) is None:
            return None
        found: Pieces = {}
        for name, file in files:
            if not (piece := Piece.find(done.parent / file, verify)):
                return None
            found.setdefault(name, []).append(piece)
        return found

    def _blocks(self) -> Iterator[tuple[str, str, bytes]]:
        seen = set()
        for name, file in files_in(self.source, self.plan.wanted):
            if name in seen:
                raise InputError(f"{self.source} holds two files named {name}. Keep one.")
            seen.add(name)
            with unpacking(str(self.source)):
                for at, block in enumerate(blocks(name, file, self.plan.keys, self.block_bytes)):
                    yield name, f"{name}-{at}.parquet", block

    def _convert(self, job: tuple[str, str, bytes]) -> tuple[str, str]:
        name, file, block = job
        if not Piece.find(self.folder / file, verify=True):
            try:
                rows = self.plan.convert(name, block)
            except pl.exceptions.PolarsError as error:
                raise InputError(f"{name} cannot be read: {str(error).splitlines()[0]}") from error
            Piece.write(self.folder / file, rows)
        return name, file

    def run(self, threads: int = 1) -> None:
        with ThreadPoolExecutor(threads) as pool:
            converted = pool.map(self._convert, self._blocks(), buffersize=threads)
            files = list(track(converted, f"Blocks of {self.source.name}"))
        write_sealed(self.folder / _DONE, files)
