"""Paths as users write them."""

import os
from pathlib import Path


def user_path(path: str | os.PathLike[str]) -> Path:
    """`Path.expanduser` raises on a name such as Excel's `~$book.xlsx`, which is no one's home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
