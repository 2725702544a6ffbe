"""The folder that an import writes. docs/gaze.md describes it."""

from pathlib import Path
from typing import Any

import polars as pl

from seqbench.core.formats import read_versioned
from seqbench.core.render import spreadsheet_text
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import write_json
from seqbench.loaders.gaze.lab.areas import BOX
from seqbench.loaders.gaze.measures import MEASURES, within_reader
from seqbench.loaders.loader import Loader
lazy from seqbench.loaders.writing import write_dataset

FORMAT = 1
ACCOUNT, FIXATIONS, AREAS = "import.json", "fixations.parquet", "areas.parquet"
_FEATURES = {
    "id": "A hash of the item and its label",
    "fold": "One of up to five; a group shares it",
    "label": "1 for the label to detect",
    "length": "As given, or the number of words",
    "trials": "For each reader, five measures of the item, standardised within that reader",
    "position": "Where each trial showed the item",
    "scanpaths": "Each trial's fixations on the item, with durations as shares of that reader's "
    "mean trial",
    "reader": "The reader of each trial",
    "gender": "Each trial's reader's gender",
    "raw_measures": "Each trial's measures before they were standardised",
    "group": "Items that are held out together",
    "screen": "The first screen that shows the item",
    "area": "Its area there",
    "text": "Its text",
}


def write_rows(folder: Path, name: str, rows: pl.DataFrame, made_up: bool) -> None:
    features = {column: about for column, about in _FEATURES.items() if column in rows.columns}
    splits = {"test": rows.select(*features)}
    loader = Loader(
        name=name,
        version="1.0.0",
        summary=f"{'Made-up' if made_up else 'Recorded'} eye movements on {len(rows):,} items.",
        homepage="",
        licence="None is stated.",
        may_redistribute=False,
        citation="None is stated.",
        downloads=(),
        features=features,
        read=lambda _raw: splits,
        fingerprints={},
    )
    write_dataset(folder, loader, splits)


def write_details(
    folder: Path,
    account: dict[str, Any],
    fixations: pl.DataFrame,
    shown: pl.DataFrame,
    measured: pl.DataFrame,
) -> None:
    write_json(folder / ACCOUNT, {"format": FORMAT, **account})
    write_table(fixations, folder / FIXATIONS)
    write_table(shown, folder / AREAS)
    measured.drop(*BOX, strict=False).with_columns(
        pl.selectors.string().exclude("id").map_elements(spreadsheet_text, pl.String),
        *(within_reader(pl.col(name)).alias(f"{name}_z") for name in MEASURES),
    ).write_csv(folder / "measures.csv")


def read_account(folder: Path) -> dict[str, Any]:
    return read_versioned(folder / ACCOUNT, "gaze import", FORMAT)
