"""PolitiHop: PolitiFact's claims and rulings, with chains of evidence sentences."""

import json
import re

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles, expecting

_FOLDER = (
    "https://raw.githubusercontent.com/copenlu/politihop/"
    "bcb16fd6ff983337d5aae47494477be623a015d8/data/"
)
_FILES = {"train": "train", "dev": "valid", "test": "test"}
_SHA256 = {
    "train": "e6b09ed879938eaddf782bf5b5aa41a2573a2188d61ba9f514cb2612c7ba59c9",
    "valid": "8d78d04c3b9f8ca073b0ef8d400eb9c28919adb9672ba95ca20fc6b582bc2beb",
    "test": "424c5582a63e233ba5bb0c2199d140a161f70dc279cffb12498e3e4f86b1a7c2",
}


def _chains(cell: str) -> list[list[int]]:
    """One string of the file may hold several numbers, as "13,14" does."""
    chains = json.loads(cell).values()
    return [list(map(int, re.findall(r"\d+", " ".join(chain)))) for chain in chains]


def _claims(raw: RawFiles, part: str) -> pl.DataFrame:
    rows = raw.table(name := f"politihop_{part}.tsv", separator="\t")
    with expecting(name, "in the format of politihop"):
        chains = pl.Series(map(_chains, rows["annotated_evidence"]))
    return rows.with_columns(
        id="article_id",
        claim="statement",
        label="annotated_label",
        speaker=pl.col("author").str.strip_prefix("Speaker: "),
        sentences=pl.col("ruling").str.json_decode(pl.List(pl.String)),
        chains=chains,
    )


def read(raw: RawFiles) -> Splits:
    return {split: _claims(raw, part) for split, part in _FILES.items()}


POLITIHOP = Loader(
    name="politihop",
    version="1.0.0",
    summary="PolitiFact's claims, with their rulings' sentences and marked chains of evidence.",
    homepage="https://github.com/copenlu/politihop",
    licence="None is stated.",
    may_redistribute=False,
    citation="Ostrowski, Arora, Atanasova and Augenstein (2020). Multi-Hop Fact Checking of "
    "Political Claims. arXiv:2009.06401.",
    downloads=tuple(Download(f"{_FOLDER}politihop_{p}.tsv", sha) for p, sha in _SHA256.items()),
    features={
        "id": "The authors' `article_id`",
        "claim": "The claim",
        "label": "The annotators' verdict: false, half-true or true",
        "politifact_label": "PolitiFact's verdict, on its scale of six",
        "speaker": "Who made the claim",
        "sentences": "The ruling, without its closing summary",
        "chains": "Lists of places in `sentences` that the annotators marked as evidence",
    },
    read=read,
    fingerprints={
        "train": "9ac1ada4bdc41c52",
        "dev": "802faa7a9f29b991",
        "test": "def773dcb69259f2",
    },
    notes=(
        "The splits are the official ones. Train repeats 238 claims under 592 ids, and five of "
        "them are also in test.",
    ),
    audited=("claim",),
)
