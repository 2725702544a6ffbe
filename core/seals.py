"""Hashes that show a file or folder in the cache to be as it was written."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

lazy from seqbench.core.writes import write_text

_SEAL = ".seal"


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text_hash(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def write_sealed(path: Path, value: object, context: str = "") -> None:
    body = json.dumps(value)
    write_text(path, f"{text_hash(context, body)}\n{body}")


def read_sealed(path: Path, context: str = "") -> Any:
    """None if the file is absent or damaged, or was written in another context."""
    with suppress(OSError, ValueError):
        found, body = path.read_text("ascii").split("\n", 1)
        if found == text_hash(context, body):
            return json.loads(body)
    return None


def _hashes(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_hash(path) for path in files}


def seal(folder: Path) -> None:
    """The last step of writing a folder."""
    write_sealed(folder / _SEAL, _hashes(folder))


def is_sealed(folder: Path) -> bool:
    return bool(read_sealed(folder / _SEAL) == _hashes(folder))
