"""Raw files into a versioned dataset folder."""

import shutil
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.core.writes import new_folder, write_json, write_text
from seqbench.loaders.audit import audit
from seqbench.loaders.card import card
from seqbench.loaders.dataset import FORMAT, MANIFEST, Dataset, file_hash
from seqbench.loaders.fingerprint import fingerprint, joint_fingerprint
from seqbench.loaders.loader import Loader, Splits
from seqbench.loaders.sources import download_folder, raw_files


def _read(loader: Loader, source: Path | None) -> Splits:
    raw = raw_files(loader, source)
    try:
        return {split: rows.select(*loader.features) for split, rows in loader.read(raw).items()}
    except pl.exceptions.PolarsError as error:
        raise InputError(
            f"{raw.origin} is not in the format of {loader.name}: {str(error).splitlines()[0]}"
        ) from error


def _version(loader: Loader, fingerprints: dict[str, str], source: Path | None) -> str:
    if fingerprints == loader.fingerprints:
        return loader.version
    if source is None:
        raise InputError(
            f"The raw files give other rows than {loader.name} {loader.version} has, so nothing "
            f"was built.\n  expected: {dict(loader.fingerprints)}\n  found:    {fingerprints}"
        )
    version = f"{loader.version}+{joint_fingerprint(fingerprints)[:8]}"
    say(
        f"These are other rows than those of {loader.name} {loader.version}. They become version "
        f"{version}, which the tasks do not use."
    )
    return version


def build_into(versions: Path, loader: Loader, source: Path | None) -> Dataset:
    say(f"Building {loader.name}: reading the raw files")
    try:
        splits = _read(loader, source)
        fingerprints = {split: fingerprint(rows) for split, rows in splits.items()}
        version = _version(loader, fingerprints, source)
    except InputError:
        # An archive with no hash of its own is not trusted twice.
        if source is None and any(download.sha256 is None for download in loader.downloads):
            shutil.rmtree(download_folder(loader), ignore_errors=True)
        raise
    counts = audit(loader, splits)
    say(f"Building {loader.name}: writing {sum(map(len, splits.values())):,} rows")
    manifest: dict[str, Any] = {
        "format": FORMAT,
        "name": loader.name,
        "version": version,
        "licence": loader.licence,
        "may_redistribute": loader.may_redistribute,
        "citation": loader.citation,
        "splits": {},
    }
    with new_folder(versions / version) as draft:
        (draft / "data").mkdir()
        for split, rows in splits.items():
            # `datasets` caches a folder by its name and its files' names, not by their content.
            shard = f"data/{split}-{fingerprints[split]}-00000.parquet"
            rows.write_parquet(draft / shard)
            manifest["splits"][split] = {
                "rows": len(rows),
                "fingerprint": fingerprints[split],
                "files": {shard: file_hash(draft / shard)},
                "audit": counts[split],
            }
        write_json(draft / MANIFEST, manifest)
        write_text(draft / "README.md", card(loader, manifest))
    return Dataset(versions / version, manifest)
