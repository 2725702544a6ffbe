"""Datasets from the Hub."""

import shutil
from pathlib import Path

from seqbench.core.errors import InputError, quoted
from seqbench.core.progress import say
from seqbench.core.writes import new_folder
from seqbench.loaders.dataset import CARD, MANIFEST, TASK_FILE, Dataset, inside
from seqbench.loaders.hub.address import Address, in_namespace
from seqbench.loaders.hub.client import AbsentError, UnreachableError
lazy from seqbench.loaders.fingerprint import checksums, fingerprint, joined_checksums
lazy from seqbench.loaders.hub.snapshot import Snapshot
lazy from seqbench.loaders.loader import Loader


def described(snapshot: Snapshot) -> Dataset:
    """With its manifest, and perhaps not yet its rows."""
    snapshot.fetch([MANIFEST])
    return Dataset.open(snapshot.folder)


def pull(snapshot: Snapshot) -> Dataset:
    dataset = described(snapshot)
    extras = [name for name in (CARD, TASK_FILE) if name in snapshot.listing.hashes]
    snapshot.fetch([*dataset.hashes, *extras], dataset.hashes)
    snapshot.remember()
    return dataset


def _has_its_fingerprint(dataset: Dataset, split: str) -> bool:
    claimed, names = dataset.fingerprints[split], dataset.files(split)
    if len(names) == 1 and fingerprint(dataset.scan(split).collect()) == claimed:
        return True
    parts = [checksums(dataset.scan_file(split, name).collect()) for name in names]
    return joined_checksums(parts) == claimed


def pull_for_task(snapshot: Snapshot) -> Dataset:
    """A task is pinned to rows, so the manifest's word for their fingerprints is not taken."""
    dataset, passed = pull(snapshot), snapshot.folder.with_suffix(".rows-checked")
    if not passed.exists():
        for split in dataset.fingerprints:
            if not dataset.withheld(split) and not _has_its_fingerprint(dataset, split):
                raise InputError(
                    f"The {split} rows of {snapshot.address} do not have the fingerprint that its "
                    "manifest gives."
                )
        passed.touch()
    return dataset


def pull_into(versions: Path, loader: Loader) -> Dataset | None:
    """The loader's version from `$SEQBENCH_HUB`. None where it must be built instead."""
    if loader.bundled or not (repo := in_namespace(loader.name)):
        return None
    address = Address.parse(f"{repo}@{loader.version}" if loader.fingerprints else repo)
    try:
        snapshot = Snapshot.of(address)
    except (AbsentError, UnreachableError) as error:
        say(f"{error} Building {loader.name} from its raw files instead.")
        return None
    say(f"Pulling {address}")
    found = described(snapshot)
    is_pinned = (found.version, found.fingerprints) == (loader.version, loader.fingerprints)
    if found.manifest["name"] != loader.name or (loader.fingerprints and not is_pinned):
        raise InputError(
            f"{address} holds {quoted(found.manifest['name'])} {found.pin}, not the rows of "
            f"{loader.name} {loader.version}. Unset SEQBENCH_HUB to build them."
        )
    with new_folder(folder := inside(versions, found.version), replace=True) as draft:
        shutil.copytree(pull_for_task(snapshot).folder, draft, dirs_exist_ok=True)
    return Dataset.open(folder)
