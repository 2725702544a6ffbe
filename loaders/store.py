"""The cache of built datasets."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.home import cache_folder
from seqbench.core.writes import locked, write_text
from seqbench.loaders.dataset import Dataset
from seqbench.loaders.fingerprint import joint_fingerprint
from seqbench.loaders.loader import Loader
lazy from seqbench.loaders.build import build_into
lazy from seqbench.loaders.hub.pulling import pull_into
lazy from seqbench.loaders.writing import describe

_LATEST = "latest"


def versions_folder(loader: Loader) -> Path:
    return cache_folder("datasets", loader.name)


def _is_as_named(dataset: Dataset, loader: Loader) -> bool:
    """Holds the manifest to the pin, or else to the hash at the end of its version."""
    if (dataset.manifest["name"], dataset.version) != (loader.name, dataset.folder.name):
        return False
    if loader.fingerprints:
        return dataset.fingerprints == loader.fingerprints
    ending = joint_fingerprint(dataset.fingerprints)[:8]
    return "+" not in dataset.version or dataset.version.endswith(ending)


def cached(loader: Loader) -> Dataset | None:
    """The version in use, if it was built."""
    if loader.built:
        return Dataset.open(loader.built)
    versions = versions_folder(loader)
    with suppress(ValueError, OSError):
        version = loader.version if loader.fingerprints else (versions / _LATEST).read_text()
        dataset = Dataset.open(versions / version)
        if _is_as_named(dataset, loader):
            return dataset
    return None


def _whole(loader: Loader) -> Dataset | None:
    with suppress(InputError):
        if dataset := cached(loader):
            dataset.verify()
            return dataset
    return None


def _put_in_use(loader: Loader, get: Callable[[Path], Dataset]) -> Dataset:
    if loader.built:
        return Dataset.open(loader.built)
    versions = versions_folder(loader)
    with locked(versions):
        dataset = get(versions)
        if not loader.fingerprints:
            write_text(versions / _LATEST, dataset.version)
        return dataset


def build(loader: Loader, source: Path | None = None, scheduler: str | None = None) -> Dataset:
    """Builds from `source`; without one, only if the cache has no whole copy with all labels."""

    def get(versions: Path) -> Dataset:
        if (
            not source
            and (kept := _whole(loader))
            and not any(map(kept.withheld, kept.fingerprints))
        ):
            # No hash covers the card and the licence, which are about to be copied or published.
            manifest = describe(kept.folder, loader, kept.version, kept.manifest["splits"])
            return Dataset(kept.folder, manifest)
        return build_into(versions, loader, source, scheduler)

    return _put_in_use(loader, get)


def obtain(loader: Loader) -> Dataset:
    """From the cache, else from the Hub if `SEQBENCH_HUB` is set, else from the raw files."""

    def get(versions: Path) -> Dataset:
        return _whole(loader) or pull_into(versions, loader) or build_into(versions, loader, None)

    return _put_in_use(loader, get)


def scan_split(loader: Loader, split: str) -> pl.LazyFrame:
    """Verified rows of the version in use, which is obtained if it is absent or damaged."""
    with suppress(InputError):
        if dataset := cached(loader):
            return dataset.scan(split)
    return obtain(loader).scan(split)
