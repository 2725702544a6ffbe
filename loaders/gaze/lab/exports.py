"""Exports that are tables: Data Viewer's, Tobii's and plain ones, of fixations or of samples."""

import math
from dataclasses import replace

import polars as pl

from seqbench.core.errors import InputError, quoted
from seqbench.core.tables.reader import Source, read_table
from seqbench.loaders.gaze.lab.cells import LARGEST, Cells
from seqbench.loaders.gaze.lab.detection import detected
from seqbench.loaders.gaze.lab.export_columns import KINDS, TRIALS, export_layout
from seqbench.loaders.gaze.lab.options import Options
from seqbench.loaders.gaze.lab.recording import ONLY_SCREEN, SHOWING, Recording

_EYES = ("left", "right")
_TOTAL = r"(?i)\b(total|sum)"
_USUAL_SCREEN = (1920, 1080)
#: In milliseconds. Real values are within 30 times these, and units are 1,000 times apart.
_USUAL_FIXATION, _USUAL_SAMPLE_STEP = 300, 6


def _to_milliseconds(spans: pl.Series, usual: float) -> float:
    """The factor that takes seconds, milliseconds or microseconds to milliseconds."""
    median = spans.filter(spans > 1 / LARGEST).median()
    return 1000.0 ** round(math.log(usual / median, 1000)) if isinstance(median, float) else 1.0


def _steps(rows: pl.DataFrame, column: str) -> pl.Series:
    showing = [name for name in SHOWING if name in rows.columns]
    return rows.select(pl.col(column).sort().diff().over(showing)).to_series()


def _trial_column(cells: Cells) -> str | None:
    return next((name for name in TRIALS if name in cells), None)


def _counter(cells: Cells) -> str | None:
    """The column of trials, if it names the screens and holds numbers."""
    trial = _trial_column(cells)
    if trial is None or "screen" in cells:
        return None
    return (
        trial if cells.text(trial).str.contains(r"(?i)^(trial\W?_?)?\d+([.,]0+)?$").any() else None
    )


def _showings(cells: Cells) -> pl.DataFrame:
    named = {name: cells.text(name) for name in SHOWING if name in cells}
    if trial := _trial_column(cells):
        trials = cells.text(trial)
        named.setdefault("screen", trials)
        named["showing"] = named["showing"] + "/" + trials if "showing" in named else trials
    return pl.DataFrame({"screen": pl.repeat(ONLY_SCREEN, cells.height, eager=True)} | named)


def _is_fixation(cells: Cells, rows: pl.DataFrame) -> pl.Series:
    for column in (f"kind_{name}" for name in KINDS):
        if column in cells and not cells.table.schema[column].is_nested():
            kind = cells.text(column).str.to_lowercase()
            if kind.str.contains(r"^(fixation|fix|saccade|blink)(_eyelink)?$").any():
                return kind.str.contains(r"^(fixation|fix)(_eyelink)?$").fill_null(False)
    # Tobii Studio leaves both blank on the rows of key presses and saccades.
    if "index" in cells:
        return rows["index"].is_not_null() | rows["duration"].is_not_null()
    return pl.repeat(True, len(rows), eager=True)


def _once_each(rows: pl.DataFrame) -> pl.DataFrame:
    """Tobii repeats a fixation on every one of its samples."""
    if "index" not in rows.columns and not {"time", "x", "y"} <= set(rows.columns):
        return rows
    same = ["index"] if "index" in rows.columns else ["x", "y"]
    names = [name for name in ("reader", "showing", "duration", *same) if name in rows.columns]
    repeats = pl.all_horizontal(pl.col(name).eq_missing(pl.col(name).shift()) for name in names)
    return rows.filter(~repeats) if rows.select(repeats.mean()).item() > 0.5 else rows


def _fixations(cells: Cells) -> pl.DataFrame:
    texts = ("eye", "tracker_area", "tracker_area_name")
    rows = _showings(cells).hstack(
        cells.frame(texts, ("start", "end", "time", "duration", "index", "x", "y"))
    )
    onset = next((name for name in ("start", "time") if name in cells), None)
    if "duration" not in cells:
        rows = rows.with_columns(duration=pl.col("end") - pl.col("start"))
    is_fixation = _is_fixation(cells, rows)
    if not is_fixation.any():
        return rows.clear()
    is_bad = (rows["duration"] < 0).fill_null(True)
    cells.refuse(is_fixation & is_bad, "whose duration is blank or negative", "duration", "end")
    for name in ("reader", onset):
        if name in rows.columns:
            cells.refuse(is_fixation & rows[name].is_null(), f"with a blank {name}", "duration")
    for name in ("reader", "screen"):
        if name in cells and rows[name].tail(1).str.contains(_TOTAL).item():
            is_sum = (rows["duration"] - rows["duration"].sum() / 2).abs() < 1
            cells.refuse(is_sum, "that sums the others", name, "duration")
    rows = _once_each(rows.filter(is_fixation))
    rows = rows.with_columns(
        pl.col("duration") * _to_milliseconds(rows["duration"], _USUAL_FIXATION)
    )
    if onset:
        # From one start to the next is a fixation and a saccade, and more where some are left out.
        factor = _to_milliseconds(_steps(rows, onset), 3 * _USUAL_FIXATION)
        return rows.with_columns(start=pl.col(onset) * factor).sort("start", maintain_order=True)
    return rows.sort("index", maintain_order=True) if "index" in cells else rows


def _gaze(cells: Cells, axis: str, pixels: int) -> pl.Series | None:
    """Where both eyes, or the one that was seen, looked."""
    eyes = [cells.numbers(f"{eye}_{axis}") for eye in _EYES if f"{eye}_{axis}" in cells]
    for point in (cells.text(f"{eye}_point") for eye in _EYES if f"{eye}_point" in cells):
        share = point.str.extract(r"\((.*),(.*)\)", 1 + (axis == "y")).str.strip_chars()
        shares = share.cast(pl.Float64, strict=False)
        eyes.append(shares.set(shares.abs() >= LARGEST, None) * pixels)  # NaN counts as large
    if joint := next((name for name in (f"gaze_{axis}", axis) if name in cells), None):
        eyes = [cells.numbers(joint)]
    if not eyes:
        return None
    place = pl.DataFrame(eyes).mean_horizontal().alias(axis)
    # Tobii's own fixations are measured from the corner of the stimulus.
    return (
        place - cells.numbers(f"media_{axis}").fill_null(0) if f"media_{axis}" in cells else place
    )


def _samples(cells: Cells, options: Options) -> pl.DataFrame | None:
    width, height = options.pixels() or _USUAL_SCREEN
    x, y = _gaze(cells, "x", width), _gaze(cells, "y", height)
    if x is None or y is None or "time" not in cells:
        return None
    rows = _showings(cells).hstack([cells.numbers("time"), x, y])
    codes = [cells.text(f"{eye}_validity") for eye in _EYES if f"{eye}_validity" in cells]
    if codes:
        is_seen = [code.str.contains(r"(?i)^(0|1|valid)$").fill_null(False) for code in codes]
        rows = rows.filter(pl.any_horizontal(is_seen))
    factor = _to_milliseconds(_steps(rows, "time"), _USUAL_SAMPLE_STEP)
    return rows.with_columns(pl.col("time") * factor)


def _from_samples(cells: Cells, options: Options) -> Recording:
    name = cells.table.name
    if (samples := _samples(cells, options)) is None:
        raise InputError(
            f"{name} holds no samples to detect fixations in, which need 'time', 'x' and 'y'."
            if options.detect
            else f"{name} holds neither fixations, which need a column 'duration' or both 'start' "
            "and 'end', nor samples, which need 'time', 'x' and 'y'."
        )
    is_in_shares = "left_point" in cells or "right_point" in cells
    if not is_in_shares and samples.select(pl.col("x").abs().median() < 2).item():
        raise InputError(f"{name} has samples in shares of the screen. Give x and y in pixels.")
    found = detected(name, "table of samples", samples, options)
    if is_in_shares and not options.screen_size:  # then no pixel is known, only guessed
        x, y = (pl.col(axis) / size for axis, size in zip("xy", _USUAL_SCREEN, strict=True))
        return replace(found, fixations=found.fixations.with_columns(x, y))
    return found


def read_export(source: Source, options: Options) -> Recording:
    cells = Cells(read_table(source, export_layout(options.screen_column), "The recording"))
    name = cells.table.name
    if "area_report" in cells:
        raise InputError(f"{name} is an interest area report. Export a fixation report instead.")
    if options.screen_column and "screen" not in cells:
        raise InputError(f"{name} has no column {quoted(options.screen_column)}.")
    has_fixations = "duration" in cells or {"start", "end"} <= cells.columns
    if has_fixations and options.detect and not cells.columns & {"gaze_x", "left_x", "right_x"}:
        raise InputError(f"{name} lists fixations and no samples. Leave --detect out.")
    if has_fixations and not options.detect:
        found = Recording("table of fixations", _fixations(cells))
        if found.fixations.is_empty():
            raise InputError(f"No row of {name} is a fixation.")
    else:
        found = _from_samples(cells, options)
    return replace(found, counter=_counter(cells))
