"""A built dataset on disk, read only after its hashes are checked."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
lazy from concurrent.futures import ThreadPoolExecutor

lazy import datasets
lazy import polars as pl

from seqbench.core.errors import InputError, quoted
from seqbench.core.formats import read_versioned
from seqbench.core.seals import file_hash
lazy from seqbench.loaders.fingerprint import joint_fingerprint

FORMAT = 1
MANIFEST, CARD, TASK_FILE = "manifest.json", "README.md", "task.toml"


def inside(folder: Path, name: str) -> Path:
    """The path of a name that came from elsewhere, which must not lead out of `folder`."""
    if re.search(r"[\\:\x00-\x1f]", name) or {"", ".", ".."} & set(name.split("/")):
        raise InputError(f"{quoted(name)} cannot name a file within a dataset or model.")
    return folder / name


def _is_well_formed(manifest: dict[str, Any]) -> bool:
    try:
        splits = manifest["splits"].values()
        texts = [manifest["name"], manifest["version"], *(about["fingerprint"] for about in splits)]
        hashes = [digest for about in splits for digest in about["files"].values()]
        return (
            all(isinstance(text, str) for text in texts)
            and all(about["files"] and about["rows"] >= 0 for about in splits)
            and all(re.fullmatch("[0-9a-f]{64}", digest) for digest in hashes)
        )
    except KeyError, TypeError, AttributeError:
        return False


@dataclass(frozen=True)
class Dataset:
    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, folder: Path) -> Dataset:
        manifest = read_versioned(folder / MANIFEST, "dataset", FORMAT)
        if not _is_well_formed(manifest):
            raise InputError(f"{folder / MANIFEST} is damaged, or is not seqbench's.")
        return cls(folder, manifest)

    @property
    def version(self) -> str:
        return str(self.manifest["version"])

    @property
    def fingerprints(self) -> dict[str, str]:
        return {split: about["fingerprint"] for split, about in self.manifest["splits"].items()}

    @property
    def pin(self) -> str:
        return f"{self.version}#{joint_fingerprint(self.fingerprints)}"

    @property
    def hashes(self) -> dict[str, str]:
        """The SHA-256 of each file of rows."""
        return {
            n: h for about in self.manifest["splits"].values() for n, h in about["files"].items()
        }

    def withheld(self, split: str) -> list[str]:
        """The columns that were blanked before this copy was published."""
        return list(self.manifest["splits"].get(split, {}).get("withheld", ()))

    def files(self, split: str) -> list[str]:
        if split not in self.manifest["splits"]:
            raise InputError(f"The dataset in {self.folder} has no split {quoted(split)}.")
        return list(self.manifest["splits"][split]["files"])

    def verified(self, split: str, name: str) -> Path:
        path = inside(self.folder, name)
        if not path.is_file() or file_hash(path) != self.manifest["splits"][split]["files"][name]:
            raise InputError(
                f"{path} is missing or does not have the SHA-256 in its manifest. "
                f"Pull it again, or build it: seqbench data build {self.manifest['name']}"
            )
        return path

    def verify(self) -> None:
        files = [(split, name) for split in self.fingerprints for name in self.files(split)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda file: self.verified(*file), files))

    def scan_file(self, split: str, name: str) -> pl.LazyFrame:
        return pl.scan_parquet(self.verified(split, name), glob=False)

    def scan(self, split: str) -> pl.LazyFrame:
        paths = [self.verified(split, name) for name in self.files(split)]
        return pl.scan_parquet(paths, glob=False)

    def load(self) -> datasets.DatasetDict:
        return datasets.DatasetDict(
            {
                split: datasets.Dataset.from_polars(self.scan(split).collect())
                for split in self.fingerprints
            }
        )
