"""The studies: each folder of `analyses/` holds the `study` that it is named after."""

import pkgutil
from collections.abc import Callable
from typing import Any

from seqbench import analyses
from seqbench.core.plugins import Catalogue
from seqbench.core.progress import working
lazy from seqbench.core.findings import Findings

STUDIES: Catalogue[Callable[..., Findings]] = Catalogue(
    "study",
    {
        found.name: f"{analyses.__name__}.{found.name}.study:study"
        for found in pkgutil.iter_modules(analyses.__path__)
    }
    | {"cost": "seqbench.leaderboard.cost:study"},
)


@working("Running the study")
def analyse(study: str, *sources: Any, **options: Any) -> Findings:
    """Runs a study. It takes the arguments and options of its `seqbench analyse` command."""
    return STUDIES[study](*sources, **options)
