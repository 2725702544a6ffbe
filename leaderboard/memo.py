"""What was computed from a task's entries, kept in the cache folder and never on the board."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from seqbench.core.home import cache_folder
from seqbench.core.seals import read_sealed, text_hash, write_sealed


@cache
def _code() -> str:
    """Changes with any line that reads or scores predictions, whatever the version says."""
    digest = hashlib.sha256(f"{np.__version__} {pl.__version__}".encode())
    here = Path(__file__).parent
    for file in sorted(
        [*here.glob("*.py"), *here.glob("../benchmarks/**/*.py"), *here.glob("../core/**/*.py")]
    ):
        digest.update(file.read_bytes())
    return digest.hexdigest()


class Memo:
    """JSON values by subject and question. All are dropped when the code or `context` changes."""

    def __init__(self, name: str, context: str, fresh: bool) -> None:
        self._file = cache_folder("boards", text_hash(name)[:32])
        self._context = text_hash(_code(), context)
        self._known: dict[str, dict[str, Any]] = {}
        self._changed = False
        if not fresh:
            self._known = read_sealed(self._file, self._context) or {}

    def answer(self, subject: str, question: str, compute: Callable[[], Any]) -> Any:
        answers = self._known.setdefault(subject, {})
        if question not in answers:
            answers[question], self._changed = compute(), True
        return answers[question]

    def save(self, subjects: Iterable[str]) -> None:
        """Forgets all other subjects. A cache that cannot be written only costs time."""
        if self._changed:
            kept = {subject: self._known.get(subject, {}) for subject in subjects}
            with suppress(OSError):
                write_sealed(self._file, kept, self._context)
