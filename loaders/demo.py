"""The real loaders, on the small made-up raw files that ship with seqbench."""

from dataclasses import replace
from pathlib import Path

from seqbench.loaders.claims.multifc import MULTIFC
from seqbench.loaders.debates.clef2019 import CLEF2019
from seqbench.loaders.gaze.fakenewsperception import FAKENEWSPERCEPTION
from seqbench.loaders.loader import Loader
from seqbench.loaders.sessions.mssd_100k import MSSD_100K


def _made_up(real: Loader, family: str, **fingerprints: str) -> Loader:
    return replace(
        real,
        name=f"demo-{family}",
        summary=f"Made-up data in the format of {real.name}.",
        licence="The rows are made up, and anyone may use them.",
        may_redistribute=True,
        citation="None: the data is made up.",
        notes=(),
        downloads=(),
        bundled=Path(__file__).parent / "demo_files" / family,
        fingerprints=fingerprints,
    )


CLAIMS = _made_up(
    MULTIFC, "claims", train="f0efc6c6b9d3967a", dev="141a373b58e02c8a", test="701737305ba285cf"
)
DEBATES = _made_up(
    CLEF2019, "debates", train="6c9d46ab8e30337d", dev="0f6d7e5ffafeb1ce", test="64c05029de52d7cf"
)
SESSIONS = _made_up(MSSD_100K, "sessions", test="2da1074da90a65fe")
GAZE = _made_up(FAKENEWSPERCEPTION, "gaze", test="32590af5fd6fd39f")
