"""The datasets, by name."""

from seqbench.core.plugins import Catalogue, names_in
lazy from seqbench.loaders.loader import Loader

_FAMILIES = (
    *("claims", "debates", "stance", "rumours", "evidence", "sessions", "recs"),
    *("papers", "news", "audiences", "gaze", "reading"),
)

DATASETS: Catalogue[Loader] = Catalogue(
    "dataset",
    names_in("seqbench.loaders", *_FAMILIES),
    "seqbench.loaders.loader:Loader",
)
