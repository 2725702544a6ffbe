"""The datasets, by name."""

from seqbench.core.plugins import Catalogue
lazy from seqbench.loaders.loader import Loader

DATASETS: Catalogue[Loader] = Catalogue(
    "dataset",
    {
        name: f"seqbench.loaders.{target}"
        for name, target in {
            "multifc": "claims.multifc:MULTIFC",
            "multifc-unleaked": "claims.multifc_unleaked:MULTIFC_UNLEAKED",
            "clef2019-checkthat-task1": "debates.clef2019:CLEF2019",
            "clef2018-checkthat-task1": "debates.clef2018:CLEF2018",
            "cw-uspd-2016": "debates.cw_uspd:CW_USPD",
            "claimbuster": "debates.claimbuster:CLAIMBUSTER",
            "us-campaign-speeches-2016": "debates.speeches:SPEECHES",
            "mssd-100k": "sessions.mssd_100k:MSSD_100K",
            "fakenewsperception": "gaze.fakenewsperception:FAKENEWSPERCEPTION",
        }.items()
    },
)
