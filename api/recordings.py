"""A lab's eye-tracking recordings as a dataset and a task."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.task_file import write_task_file
from seqbench.core.errors import InputError, counted, listed
from seqbench.core.paths import user_path
from seqbench.core.progress import say, working
from seqbench.core.render import one_line
from seqbench.core.tables.reader import Source
from seqbench.core.writes import check_unused, new_folder
from seqbench.loaders.gaze.lab import items
from seqbench.loaders.gaze.lab.areas import read_areas, read_genders
from seqbench.loaders.gaze.lab.cells import key
from seqbench.loaders.gaze.lab.folder import write_details, write_rows
from seqbench.loaders.gaze.lab.options import Options
from seqbench.loaders.gaze.lab.recordings import files_of, read_recordings
from seqbench.loaders.gaze.measures import MIN_DURATION, five_measures

#: A model tunes across its training folds, and so may go without two.
_FEWEST_FOLDS = 3


def _refuse_counted_screens(
    files: list[dict[str, Any]], fixations: pl.DataFrame, areas: pl.DataFrame
) -> None:
    counter = next((file["counter"] for file in files if file["counter"]), None)
    if not counter or fixations["reader"].n_unique() == 1:
        return
    if "reader" in areas.columns and not {"item", "text"} & set(areas.columns):
        raise InputError(
            f"The screens are named by {counter}, which counts trials in the order they were "
            "shown. Give the areas an 'item' column that names what each reader saw there."
        )
    if "reader" not in areas.columns:
        raise InputError(
            f"The screens are named by {counter}, which counts trials in the order they were "
            "shown, so labels would go astray if that order differed between readers. Name the "
            "stimulus's column or TRIAL_VAR with --screen-column; or, if each number is the same "
            f"screen for everyone, give --screen-column {counter}."
        )


def _screens_only_in(rows: pl.DataFrame, others: pl.DataFrame) -> list[str]:
    known = others.select(key("screen")).to_series().unique().implode()
    return rows.filter(~key("screen").is_in(known))["screen"].unique().sort().to_list()


def _account(
    fixations: pl.DataFrame, measured: pl.DataFrame, areas: pl.DataFrame | None, options: Options
) -> dict[str, Any]:
    used = fixations.filter("is_used")
    inside = used.drop_nulls("id")
    return {
        "readers": measured["reader"].n_unique(),
        "items": measured["id"].n_unique(),
        "fixations": len(fixations),
        "of_the_other_eye": len(fixations) - len(used),
        "outside_items": len(used) - len(inside),
        "too_short": int((inside["duration"] < options.min_duration).sum()),
        "screens_never_seen": [] if areas is None else _screens_only_in(areas, fixations),
        "screens_without_areas": [] if areas is None else _screens_only_in(fixations, areas),
        "readers_left_out": sorted(set(fixations["reader"]) - set(measured["reader"])),
    }


def _tell(account: dict[str, Any]) -> None:
    for file in account["files"]:
        found = f", found by {file['detector']}" if file["detector"] else ""
        count = counted(file["fixations"], "fixation")
        say(f"{one_line(file['file'])}: {file['form']}, {count}{found}")
    say(
        f"{counted(account['readers'], 'reader')} and {counted(account['items'], 'item')}. Of "
        f"{counted(account['fixations'], 'fixation')}, {account['of_the_other_eye']:,} are of the "
        f"other eye, {account['outside_items']:,} lie outside every item and "
        f"{account['too_short']:,} are too short to count."
    )
    if unseen := account["screens_never_seen"]:
        say(f"No recording shows {counted(len(unseen), 'screen')}: {listed(unseen)}.")
    if unknown := account["screens_without_areas"]:
        say(f"The areas lack {counted(len(unknown), 'recorded screen')}: {listed(unknown)}.")
    if left_out := account["readers_left_out"]:
        say(f"{counted(len(left_out), 'reader')} looked at no item: {listed(left_out)}.")


def _write_task(folder: Path, name: str, rows: pl.DataFrame, made_up: bool) -> bool:
    if "label" not in rows.columns:
        say("There is no task, since no areas with labels were given.")
        return False
    if min(rows.filter(label=label)["fold"].n_unique() for label in (0, 1)) < _FEWEST_FOLDS:
        say(f"There is no task: each label needs {_FEWEST_FOLDS} screens or groups at least.")
        return False
    write_task_file(
        folder,
        name=name,
        kind="scores",
        summary="Tell an item's label by how its readers' eyes moved.",
        inputs=[c for c in ("length", "trials", "position", "scanpaths") if c in rows.columns],
        splits=["test"],
        cross_validated=True,
        rows_alone=True,
        unit="group",
        unit_column="group",
        slices=["fold"],
        made_up=made_up,
    )
    return True


@working("Importing recordings")
def import_gaze(
    *recordings: Source,
    out: str | Path,
    areas: Source = None,
    readers: Source = None,
    name: str | None = None,
    positive: str | None = None,
    screen_column: str | None = None,
    eye: str = "right",
    min_duration: float = MIN_DURATION,
    detect: str | None = None,
    threshold: float | None = None,
    screen_size: str | None = None,
    made_up: bool = False,
) -> Path:
    """Writes a dataset to the new folder `out`, which then stands wherever a task's name does.

    `recordings` are exports, folders of them, or data frames. docs/gaze.md has the columns.
    """
    options = Options(screen_column, eye, min_duration, detect, threshold, screen_size)
    out = user_path(out)
    check_unused(out)
    stem = "-".join(re.findall(r"[a-z0-9]+", out.resolve().name.lower()))[:60]
    name = name or f"lab/{stem or 'study'}"
    positive = None if positive is None else str(positive)
    table = None if areas is None else read_areas(areas, positive)
    fixations, files = read_recordings(files_of(recordings, [areas, readers]), options)
    if table is not None:
        _refuse_counted_screens(files, fixations, table)

    shown = items.areas_shown(fixations, table)
    fixations = items.placed(fixations, shown)
    used = fixations.filter("is_used")
    # One who never hit an area was not tracked, and would pass for an average reader.
    readings = items.readings_of(shown).join(
        used.drop_nulls("id"), "reader", "semi", maintain_order="left"
    )
    if readings.is_empty():
        raise InputError(f"No fixation of the {eye} eye falls in any area. Try the other --eye.")
    if readers is not None:
        genders = read_genders(readers, readings["reader"])
        readings = readings.join(genders, "reader", maintain_order="left")
    measured = five_measures(used, readings, min_duration)
    rows = items.item_rows(measured, used)

    account = _account(fixations, measured, table, options) | {"files": files}
    _tell(account)
    with new_folder(out) as draft:
        write_rows(draft, name.rpartition("/")[2], rows, made_up)
        account["task"] = name if _write_task(draft, name, rows, made_up) else None
        write_details(draft, account | {"options": asdict(options)}, fixations, shown, measured)
    return out
