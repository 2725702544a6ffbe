"""ClaimBuster."""

import polars as pl

from seqbench.loaders.debates.sentences import LABELLED_FEATURES, with_ids
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hold_out
lazy from seqbench.loaders.raw import RawFiles

_FOLDER = (
    "https://raw.githubusercontent.com/matsbratvold/Checkworthiness-Detection-with-Open-Source-LLMs/"
    "66964b538b06fe1728b0d48897a635727f6bbc57/data/ClaimBuster/datasets/"
)


def read(raw: RawFiles) -> Splits:
    rows = pl.concat(map(raw.table, ("crowdsourced.csv", "groundtruth.csv"))).select(
        file="File_id",
        line="Line_number",
        speaker="Speaker",
        text="Text",
        verdict=pl.col("Verdict").cast(pl.Int64),
        label=(pl.col("Verdict") == "1").cast(pl.Int64),
    )
    rest, test = hold_out(with_ids(rows), "transcript", 0.25)
    train, dev = hold_out(rest, "transcript", 0.15)
    return {"train": train, "dev": dev, "test": test}


CLAIMBUSTER = Loader(
    name="claimbuster",
    version="1.0.0",
    summary="23,533 sentences from the US presidential debates of 1960 to 2016, labelled by "
    "ClaimBuster's 101 coders.",
    homepage="https://doi.org/10.5281/zenodo.3609356",
    licence="None is stated in the release's README; see the Zenodo page.",
    may_redistribute=False,
    citation="Arslan, Hassan, Li and Tremayne (2020). A Benchmark Dataset of Check-worthy Factual "
    "Claims. ICWSM.",
    downloads=(
        Download(
            _FOLDER + "crowdsourced.csv",
            "11026f911d96476daed6c9a83ba0fbf3555598c04ef9b7fa567eeadee8693843",
        ),
        Download(
            _FOLDER + "groundtruth.csv",
            "64890c51e1092fec0d361ca770b3efccc0c889dd569b46b35922d94c44fa99ea",
        ),
    ),
    features=LABELLED_FEATURES
    | {"verdict": "-1 for no fact, 0 for an unimportant one, 1 for a check-worthy one"},
    read=read,
    fingerprints={
        "train": "8d442b81524cb2cf",
        "dev": "9fdcce8d9dc9d4e4",
        "test": "914ed271434e31ce",
    },
    notes=("There is no official split. Whole debates are dealt out by a hash of their names.",),
    audited=("transcript", "text"),
)
