"""JSON files that carry the version of their own format."""

import json
from pathlib import Path
from typing import Any

from seqbench.core.errors import InputError


def read_versioned(path: Path, noun: str, newest: int) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = json.loads(path.read_bytes())
        too_new = stored["format"] > newest
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path.parent} holds no whole {noun}: cannot read {path.name}."
        ) from error
    if too_new:
        raise InputError(
            f"The {noun} {path} is of format {stored['format']}, and this seqbench reads up to "
            f"format {newest}. Upgrade seqbench."
        )
    return stored
