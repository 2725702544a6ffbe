"""Raw files into a versioned dataset folder."""

from collections.abc import Callable
from pathlib import Path

from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.core.tables.table import POLARS_ERRORS, first_line
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.fingerprint import fingerprint
from seqbench.loaders.loader import Loader, Splits
from seqbench.loaders.raw import RawFiles
from seqbench.loaders.soundness import check_sound
from seqbench.loaders.sources import raw_paths, unverified_downloads
from seqbench.loaders.writing import own_version, write_dataset
lazy from seqbench.loaders.streaming.build import build_streamed


def _read(loader: Loader, read: Callable[[RawFiles], Splits], source: Path | None) -> Splits:
    raw = RawFiles(raw_paths(loader, source))
    try:
        return {
            split: rows.select(*loader.side_tables.get(split, loader.features))
            for split, rows in read(raw).items()
        }
    except (*POLARS_ERRORS, UnicodeError) as error:
        raise InputError(
            f"{raw.origin} is not in the format of {loader.name}: {first_line(error)}"
        ) from error


def _version(loader: Loader, fingerprints: dict[str, str], source: Path | None) -> str:
    if fingerprints == loader.fingerprints:
        return loader.version
    version = own_version(loader, fingerprints)
    if not loader.fingerprints:
        return version
    if source is None:
        raise InputError(
            f"The raw files give other rows than {loader.name} {loader.version} has, so nothing "
            f"was built.\n  expected: {dict(loader.fingerprints)}\n  found:    {fingerprints}"
        )
    say(
        f"These are other rows than those of {loader.name} {loader.version}. They become version "
        f"{version}, which the tasks do not use."
    )
    return version


def build_into(
    versions: Path, loader: Loader, source: Path | None, scheduler: str | None = None
) -> Dataset:
    if not callable(loader.read):
        return build_streamed(versions, loader, loader.read, raw_paths(loader, source), scheduler)
    if scheduler:
        raise InputError(f"{loader.name} is built in one process. Leave out --scheduler.")
    say(f"Building {loader.name}: reading the raw files")
    earlier = unverified_downloads(loader)
    try:
        splits = _read(loader, loader.read, source)
        fingerprints = {split: fingerprint(rows) for split, rows in splits.items()}
        if source and loader.fingerprints and fingerprints != loader.fingerprints:
            check_sound(loader, splits, str(source))
        version = _version(loader, fingerprints, source)
    except InputError:
        # An archive with no hash of its own is not trusted twice.
        for path in [] if source else unverified_downloads(loader):
            path.unlink(missing_ok=True)
        if source or not earlier:
            raise
        return build_into(versions, loader, source)
    return write_dataset(versions / version, loader, splits, version, fingerprints)
