"""Tables into a dataset folder, with its manifest and card."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from seqbench.core.progress import say
from seqbench.core.seals import file_hash
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import json_text, new_folder, write_text
from seqbench.loaders.audit import audit
from seqbench.loaders.card import card
from seqbench.loaders.dataset import CARD, FORMAT, MANIFEST, Dataset
from seqbench.loaders.fingerprint import fingerprint, joint_fingerprint
from seqbench.loaders.loader import Loader, Splits


def own_version(loader: Loader, fingerprints: Mapping[str, str]) -> str:
    """The version of rows that are not the pinned ones."""
    return f"{loader.version}+{joint_fingerprint(fingerprints)[:8]}"


def shard_name(split: str, split_fingerprint: str, number: int) -> str:
    # `datasets` caches a folder by its name and its files' names, not by their content.
    return f"data/{split}-{split_fingerprint}-{number:05}.parquet"


def describe(folder: Path, loader: Loader, version: str, splits: dict[str, Any]) -> dict[str, Any]:
    """Writes the manifest, which it returns, and the card."""
    manifest = {
        "format": FORMAT,
        "name": loader.name,
        "version": version,
        "licence": loader.licence,
        "may_redistribute": loader.may_redistribute,
        "citation": loader.citation,
        "splits": splits,
        **({"side_tables": list(loader.side_tables)} if loader.side_tables else {}),
    }
    for name, text in {MANIFEST: json_text(manifest), CARD: card(loader, manifest)}.items():
        # Another command may be copying the folder, so what is right is left alone.
        if not (file := folder / name).exists() or file.read_bytes() != text.encode():
            write_text(file, text)
    return manifest


def write_dataset(
    folder: Path,
    loader: Loader,
    splits: Splits,
    version: str | None = None,
    fingerprints: Mapping[str, str] | None = None,
) -> Dataset:
    """Replaces `folder`, whatever it holds."""
    counts = audit(loader, splits)
    fingerprints = fingerprints or {split: fingerprint(rows) for split, rows in splits.items()}
    say(f"Building {loader.name}: writing {sum(map(len, splits.values())):,} rows")
    described = {}
    with new_folder(folder, replace=True) as draft:
        (draft / "data").mkdir()
        for split, rows in splits.items():
            shard = shard_name(split, fingerprints[split], 0)
            write_table(rows, draft / shard)
            described[split] = {
                "rows": len(rows),
                "fingerprint": fingerprints[split],
                "files": {shard: file_hash(draft / shard)},
                "audit": counts[split],
            }
        manifest = describe(draft, loader, version or loader.version, described)
    return Dataset(folder, manifest)
