"""Columns derived from FakeNewsPerception's fixations, so that its stored rows stay as pinned."""

import polars as pl

from seqbench.loaders.gaze.measures import (
    MEASURES,
    five_measures,
    relative_duration,
    within_reader,
)

_FIVE = pl.List(pl.Struct(dict.fromkeys(MEASURES, pl.Float64)))
_PATH = pl.List(pl.Struct(dict.fromkeys(("duration", "x", "y", "pupil_size"), pl.Float64)))
_VIEWS = pl.Struct({"measures": _FIVE, "raw_measures": _FIVE, "scanpaths": pl.List(_PATH)})


def _views(stored: pl.Series) -> pl.Series:
    trials = (
        stored.struct.unnest()
        .with_row_index("id")
        .explode("reader", "fixations")
        .with_row_index("trial")
    )
    fixations = trials.explode("fixations").unnest("fixations")
    scanpaths = (
        fixations.with_columns(relative_duration(), within_reader(pl.col("pupil_size")))
        .group_by("trial")
        .agg(scanpaths=pl.struct("duration", "x", "y", "pupil_size"))
    )
    return (
        five_measures(fixations, trials.drop("fixations"))
        .join(scanpaths, "trial", "left", maintain_order="left")
        .with_columns(measures=pl.struct(within_reader(pl.col(name)) for name in MEASURES))
        .group_by("id", maintain_order=True)
        .agg("measures", pl.struct(MEASURES).alias("raw_measures"), "scanpaths")
        .drop("id")
        .to_struct()
    )


def with_views(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Adds `reader`, `measures`, `raw_measures` and `scanpaths`. Unused, they cost nothing."""
    if not {"participant", "fixations"} <= set(rows.collect_schema()):
        return rows  # a user's own table, in a task that has this one as its base
    views = pl.struct("reader", "fixations").map_batches(_views, _VIEWS)
    return (
        rows.with_columns(reader=pl.col("participant").cast(pl.List(pl.String)))
        .with_columns(views=views)
        .with_columns(pl.col("views").struct.field(*_VIEWS.to_schema()))
        .drop("views")
    )
