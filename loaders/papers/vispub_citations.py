"""Vispubdata's lists of references, each with one hidden."""

from dataclasses import replace

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.papers import vispubdata
from seqbench.loaders.recs.sets import FEATURES, ITEMS, set_splits
lazy from seqbench.loaders.raw import RawFiles


def read(raw: RawFiles) -> Splits:
    papers = vispubdata.read(raw)
    citing = {s: rows.rename({"year": "time", "references": "item"}) for s, rows in papers.items()}
    return set_splits(citing, pl.concat(papers.values()).rename({"id": "item"}))


VISPUB_CITATIONS = replace(
    vispubdata.VISPUBDATA,
    name="vispub-citations",
    raw_name="vispubdata",
    summary="IEEE VIS papers that cite two others or more, each with one reference hidden.",
    features=FEATURES,
    side_tables=ITEMS,
    read=read,
    fingerprints={
        "train": "e72c0aff68a88dc8",
        "dev": "fc7c6b4b0c2edc67",
        "test": "e29a8411f9672c06",
        "items": "a4574f601310906e",
    },
    notes=(
        *vispubdata.VISPUBDATA.notes,
        "A hidden paper is one that was cited before the citing paper's period.",
    ),
)
