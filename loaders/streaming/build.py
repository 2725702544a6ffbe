"""Raw files into pieces, and the pieces into a dataset folder."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.progress import say, track
from seqbench.core.writes import new_folder
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.fingerprint import joined_checksums
from seqbench.loaders.loader import Loader
from seqbench.loaders.streaming import blocks
from seqbench.loaders.streaming.cluster import run_on
from seqbench.loaders.streaming.conversion import Conversion
from seqbench.loaders.streaming.files import sources_in
from seqbench.loaders.streaming.pieces import Piece
from seqbench.loaders.streaming.plan import Pieces, Streamed
from seqbench.loaders.writing import describe, own_version, shard_name

#: Each holds a block several times over, so this bounds the memory on a large machine.
_MOST_THREADS = 6


def _fingerprint(pieces: Sequence[Piece]) -> str:
    return joined_checksums([piece.checksums for piece in pieces])


def _converted(conversions: Sequence[Conversion], scheduler: str | None) -> Pieces:
    """Each raw file's pieces, in the order of the files' names."""
    left = [conversion for conversion in conversions if conversion.finished(verify=True) is None]
    if done := len(conversions) - len(left):
        say(f"Resuming: {done:,} of {len(conversions):,} raw files or archives are done")
    if scheduler and left:
        run_on(scheduler, left)
    else:
        for conversion in track(left, "Raw files", len(left)):
            conversion.run(min(_MOST_THREADS, os.process_cpu_count() or 1))
    by_file: Pieces = {}
    for conversion in conversions:
        if (finished := conversion.finished()) is None:
            raise InputError(f"{conversion.source} changed during the build. Build again.")
        for name, pieces in finished.items():
            if _fingerprint(by_file.setdefault(name, pieces)) != _fingerprint(pieces):
                raise InputError(f"There are two different files named {name}. Keep one.")
    return dict(sorted(by_file.items()))


def _check_held_out_ids(splits: Pieces) -> None:
    """Only the hashes of the held-out ids are in memory at once."""
    held_out = [*splits["dev"], *splits["test"]]
    held = np.sort(np.concatenate([piece.read("id")["id"].hash() for piece in held_out]))
    for pieces, allowed in ((held_out, 1), (splits["train"], 0)):
        for ids in (piece.read("id")["id"] for piece in pieces):
            hashes = ids.hash().to_numpy()
            repeated = held.searchsorted(hashes, "right") - held.searchsorted(hashes) > allowed
            if repeated.any():
                raise InputError(
                    f"The raw files repeat the held-out id {quoted(ids.filter(repeated)[0])}."
                )


def build_streamed(
    versions: Path, loader: Loader, plan: Streamed, paths: Sequence[Path], scheduler: str | None
) -> Dataset:
    say(f"Building {loader.name}. If it is cut short, the same command goes on from there.")
    work = versions.absolute() / "building"
    work.mkdir(exist_ok=True)
    sources = sources_in((path.absolute() for path in paths), plan.wanted)
    by_file = _converted(
        [Conversion(plan, s, blocks.BLOCK_BYTES, work) for s in sources], scheduler
    )
    if not by_file:
        raise InputError(f"{listed(paths)} has no file such as {plan.example}.")
    splits = {
        split: [piece for piece in pieces if piece.rows]
        for split, pieces in plan.assemble(by_file, work).items()
    }
    if empty := [split for split, pieces in splits.items() if not pieces]:
        raise InputError(f"The raw files of {loader.name} give no rows for {listed(empty)}.")
    _check_held_out_ids(splits)
    fingerprints = {split: _fingerprint(pieces) for split, pieces in splits.items()}
    version = own_version(loader, fingerprints)
    described: dict[str, Any] = {}
    with new_folder(versions / version, replace=True) as draft:
        (draft / "data").mkdir()
        for split, pieces in splits.items():
            named = {shard_name(split, fingerprints[split], at): p for at, p in enumerate(pieces)}
            for name, piece in named.items():
                (draft / name).hardlink_to(piece.path)  # a kill here still finds the pieces
            described[split] = {
                "rows": sum(piece.rows for piece in pieces),
                "fingerprint": fingerprints[split],
                "files": {name: piece.sha256 for name, piece in named.items()},
                "audit": {},
            }
        manifest = describe(draft, loader, version, described)
    shutil.rmtree(work)
    return Dataset(versions / version, manifest)
