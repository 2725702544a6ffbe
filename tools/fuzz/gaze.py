"""Eye-trackers' exports, with their tables of areas and readers."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

import seqbench
from seqbench.loaders.gaze.measures import MEASURES
from tools.fuzz.case import Case, Files, read_files, require
from tools.fuzz.datasets import checked_rows
from tools.fuzz.mirror import mirrored
from tools.fuzz.mutations import parquet
from tools.fuzz.tables import names, shuffled, written

_FIXATION = ("reader", "screen", "start", "duration", "x", "y")
_HEADERS = (
    _FIXATION,
    ("RECORDING_SESSION_LABEL", "stimulus", *(f"CURRENT_FIX_{n.upper()}" for n in _FIXATION[2:])),
    ("Participant name", "StimuliName", "Recording timestamp", "GazeEventDuration", "X", "Y"),
)


@cache
def _real_exports() -> list[tuple[str, bytes]]:
    folder = mirrored("eyetracker-exports")
    return [
        (name, b"".join(content.splitlines(keepends=True)[: 400 if "eyelink" in name else 80]))
        for name, content in (read_files(folder) if folder else {}).items()
        if name not in ("SOURCE.md", "MANIFEST.tsv")
    ]


def _fixations(random: Random, readers: list[str], screens: list[str]) -> pl.DataFrame:
    rows = [
        (reader, screen, 400 * step, random.randint(80, 350), 10.5 + 99 * step, 50 + step % 2 * 100)
        for reader in readers
        for screen in screens
        for step in range(4)
    ]
    return pl.DataFrame(rows, random.choice(_HEADERS), orient="row")


def _samples(random: Random, readers: list[str], screens: list[str]) -> pl.DataFrame:
    rows = [
        (readers[0], screen, 17 * step, 100 + random.randrange(4) / 4, 50 + step // 15 * 100)
        for screen in screens
        for step in range(30)
    ]
    return pl.DataFrame(rows, ["reader", "screen", "time", "x", "y"], orient="row")


def _study(random: Random, options: dict[str, Any]) -> Case:
    readers, screens = names(random, 2, "reader"), names(random, 4, "page")
    make = _samples if options["detect"] else random.choice((_fixations, _fixations, _samples))
    areas = pl.DataFrame(
        {"screen": screen, "area": area, "label": label, "text": "Some words", "position": area}
        | {"x": 0, "y": 100 * label, "width": 900, "height": 100}
        for screen in screens
        for label, area in enumerate(("top", "bottom"))
    )
    tables = {
        "recordings/export.csv": make(random, readers, screens),
        "areas": areas.drop(random.sample(("area", "label", "text", "position"), 1)),
        "readers": pl.DataFrame({"reader": readers, "gender": ["f", "m"]}),
    }
    tables = dict(list(tables.items())[: random.choice((1, 2, 2, 3))])
    files = {name: written(shuffled(rows, random), random) for name, rows in tables.items()}
    return Case(files, options, {name: parquet(rows) for name, rows in tables.items()})


def _asc(random: Random) -> bytes:
    lines = ["** CONVERTED FROM made-up.edf"]
    for trial, start in enumerate((1000, 2000)):
        lines += [f"MSG\t{start - 5} TRIALID {trial}", f"START\t{start} \tLEFT\tRIGHT\tEVENTS"]
        lines += [
            f"EFIX {eye}   {at}\t{at + 199}\t200\t  {random.randint(0, 900)}.0\t  20.0\t  900"
            for at in (start, start + 250)
            for eye in "LR"
        ]
        lines += [f"MSG\t{start + 500} !V TRIAL_VAR story s{trial}", "MSG\t600 TRIAL_RESULT 0"]
    return "\n".join([*lines, ""]).encode()


def sound(random: Random) -> Case:
    options = {
        "detect": random.choice((*[None] * 6, "ivt", "idt")),
        "eye": random.choice(("left", "right")),
        "screen_size": random.choice((None, "1920x1080")),
    }
    if (chance := random.random()) < 0.5:
        return _study(random, options)
    if chance < 0.6 or not _real_exports():
        options |= {"detect": None, "screen_column": random.choice((None, "story"))}
        return Case({"recordings/p1.asc": _asc(random)}, options)
    name, content = random.choice(_real_exports())
    return Case({f"recordings/{name}": content}, options)


def twin_of(case: Case) -> Files:
    return {}


def read(folder: Path, options: dict[str, Any]) -> object:
    tables = {name: folder / name for name in ("areas", "readers") if (folder / name).exists()}
    out = seqbench.import_gaze(folder / "recordings", out=folder / "out", **tables, **options)
    fixations = pl.read_parquet(out / "fixations.parquet")
    for column in fixations.select("start", "duration", "x", "y"):
        require(column.is_finite().all(), f"no finite {column.name} of a fixation")
    for column in pl.read_csv(out / "measures.csv", infer_schema=False).select(MEASURES):
        require((column.cast(pl.Float64) >= 0).all(), f"a negative {column.name}")
    return checked_rows(out)
