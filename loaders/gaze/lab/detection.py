"""Fixations from gaze samples, by pymovements."""

import math

import numpy as np
import numpy.typing as npt
import polars as pl
lazy import pymovements

from seqbench.core.errors import InputError
from seqbench.core.extras import require_extra
from seqbench.loaders.gaze.lab.options import THRESHOLDS, Options
from seqbench.loaders.gaze.lab.recording import SHOWING, Recording

type _Array = npt.NDArray[np.float64]

#: In milliseconds. Shorter losses of the eyes are bridged, as Tobii's filter bridges them.
_LONGEST_GAP = 75
#: In milliseconds. From one sample to the next, a fast tracker's noise would pass for saccades.
_VELOCITY_WINDOW = 20


def _at(moments: _Array, times: _Array, points: _Array) -> _Array:
    return np.column_stack([np.interp(moments, times, axis) for axis in points.T])


def _spans(times: _Array, points: _Array, step: float, options: Options) -> _Array:
    """The first and last moment of each fixation in an unbroken run of samples."""
    threshold = options.threshold or THRESHOLDS[options.detect or "ivt"]
    if options.detect == "idt":  # which needs evenly spaced samples
        grid = np.arange(times[0], times[-1] + step / 2, step)
        least = max(2, math.ceil(round(options.min_duration / step, 1)))
        found = pymovements.events.idt(_at(grid, times, points), None, least, threshold)
        return np.asarray(grid[found.frame.select("onset", "offset").to_numpy().astype(int)])
    before, after = (
        np.clip(times + side * _VELOCITY_WINDOW / 2, times[0], times[-1]) for side in (-1, 1)
    )
    velocities = (_at(after, times, points) - _at(before, times, points)) * 1000
    found = pymovements.events.ivt(velocities / (after - before)[:, None], None, 1, threshold)
    spans = times[found.frame.select("onset", "offset").to_numpy().astype(int)]
    return np.asarray(spans[spans[:, 1] - spans[:, 0] >= options.min_duration])


def detected(name: str, form: str, samples: pl.DataFrame, options: Options) -> Recording:
    """`samples` have `time` in milliseconds, and `x` and `y` in pixels or null."""
    require_extra("gaze", "Finding fixations in samples")
    showing = [column for column in SHOWING if column in samples.columns]
    pause = pl.col("time").diff().fill_null(math.inf)
    is_break = pl.any_horizontal(
        pause > _LONGEST_GAP, *(pl.col(name).ne_missing(pl.col(name).shift()) for name in showing)
    )
    samples = (
        samples.drop_nulls(["time", "x", "y"])
        .sort(*showing, "time", maintain_order=True)
        .filter(is_break | (pause != 0))
        .with_columns(run=is_break.cum_sum())
        .filter(pl.len().over("run") > 2)
    )
    parts = []
    for run in samples.partition_by("run"):
        times, points = run["time"].to_numpy(), run.select("x", "y").to_numpy()
        step = max(0.1, float(np.median(np.diff(times))))
        if len(spans := _spans(times, points, step, options)):
            ends = np.searchsorted(times, spans + np.array([-step, step]) / 2).clip(0, len(times))
            x, y = np.array([points[a : max(b, a + 1)].mean(0) for a, b in ends]).T
            found = {"start": spans[:, 0], "duration": np.diff(spans)[:, 0] + step, "x": x, "y": y}
            parts.append(run.select(showing).head(1).join(pl.DataFrame(found), how="cross"))
    if not parts:
        raise InputError(
            f"No fixation was found in the {len(samples):,} valid samples of {name}. They must be "
            "in pixels and at 15 Hz or more; --detect and --threshold change the search."
        )
    return Recording(form, pl.concat(parts).sort("start"), options.detect or "ivt")
