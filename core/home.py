"""Where seqbench keeps what it can build again."""

import os
from pathlib import Path

lazy import platformdirs

from seqbench.core.paths import user_path


def cache_folder(*parts: str) -> Path:
    home = os.environ.get("SEQBENCH_HOME") or platformdirs.user_cache_dir("seqbench")
    return user_path(home).absolute().joinpath(*parts)
