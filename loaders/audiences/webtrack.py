"""The web-tracking sample of the R package webtrackR."""

import io
import warnings

import polars as pl
lazy import rdata

from seqbench.core.errors import InputError
from seqbench.core.extras import require_extra
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import stable_hashes
lazy from seqbench.loaders.raw import RawFiles

_FOLDER = (
    "https://raw.githubusercontent.com/gesistsa/webtrackR/"
    "a78e37d3bc8dd6d952cb1efc1777630b0ec82de7/data/"
)


def _frame(raw: RawFiles, name: str) -> pl.DataFrame:
    content = io.BytesIO(raw.read(f"{name}.rda"))
    try:
        # R's time class has no converter, and rdata warns that it gives the plain seconds.
        with warnings.catch_warnings(action="ignore"):
            return pl.from_pandas(rdata.read_rda(content)[name])
    except Exception as error:  # rdata has no error class of its own
        raise InputError(f"{name}.rda in {raw.origin} is not webtrackR's: {error!r}") from error


def read(raw: RawFiles) -> Splits:
    require_extra("studies", "Reading R's data files")
    visits = _frame(raw, "testdt_tracking").rename({"panelist_id": "reader", "timestamp": "time"})
    ids = stable_hashes(f"visit {row}" for row in range(len(visits)))
    return {"train": visits.with_columns(id=ids), "domains": _frame(raw, "domain_list")}


WEBTRACK_SAMPLE = Loader(
    name="webtrack-sample",
    version="1.0.0",
    summary="49,612 anonymised page visits by five people in the USA, February to August 2019.",
    homepage="https://github.com/gesistsa/webtrackR",
    licence="MIT.",
    may_redistribute=True,
    citation="Schoch, Clemm von Hohenberg, Mangold and Stier. webtrackR 0.3.2. The domains: "
    "Stier, Mangold, Scharkow and Breuer (2022). American Political Science Review 116(2).",
    downloads=(
        Download(
            _FOLDER + "testdt_tracking.rda",
            "80139149502a2d280613028d83760169f879621ad913dea12d71ef2c63c14e5c",
        ),
        Download(
            _FOLDER + "domain_list.rda",
            "6d0a906604e0cb8572559a002db3c7e67abcc4fd3860bd7dd9146e56fa61e550",
        ),
    ),
    features={
        "id": "A hash of the row's number",
        "reader": "The panelist's code",
        "wave": "The wave of the study, 1 or 2",
        "time": "Unix seconds",
        "url": "A real host. Most paths are replaced by random letters",
        "device": "desktop or mobile",
    },
    read=read,
    side_tables={
        "domains": {
            "domain": "A domain, sometimes with a path",
            "type": "news, portal, search, newsportals, facebook, twitter or ebay",
        }
    },
    fingerprints={"train": "68c399cd0bb05e7a", "domains": "f8e9aaeac848c4cc"},
    notes=(
        "Five people are enough to try a pipeline, and far too few to estimate segregation.",
        "There are no referrers. Do not try to identify the panelists.",
    ),
)
