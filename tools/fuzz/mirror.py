"""Real files to start from. Without a mirror, the targets have only their made-up ones."""

import os
from pathlib import Path

STORED_CRAWL = Path(__file__).parents[2] / "tests/crawlers/stored-format-1"


def mirrored(name: str) -> Path | None:
    mirror = os.environ.get("SEQBENCH_MIRROR")
    return folder if mirror and (folder := Path(mirror, name).absolute()).is_dir() else None
