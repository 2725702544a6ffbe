"""The gaze samples of an ASC file. Tests hold them to pymovements' much slower parser."""

import polars as pl

_LINE = pl.col("line")
#: A sample is its time, and then x, y and the pupil's size for each eye.
_FIELDS = {"time": 0, "x": 1, "y": 2, "second_x": 4, "second_y": 5}


def asc_samples(lines: pl.LazyFrame) -> pl.DataFrame:
    """`time`, and `x` and `y` as the mean of the eyes that were not lost."""
    is_setup = _LINE.str.starts_with("SAMPLES")
    names_both_eyes = _LINE.str.contains(r"\s(LEFT\s+RIGHT|L ?R)\b")
    words = _LINE.str.strip_chars_end().str.replace_all("\t", " ", literal=True).str.split(" ")
    numbers = (
        pl.col("fields").list.get(at, null_on_oob=True).cast(pl.Float64, strict=False).alias(name)
        for name, at in _FIELDS.items()
    )
    return (
        lines.with_columns(has_both=pl.when(is_setup).then(names_both_eyes).forward_fill())
        .filter(_LINE.str.contains(r"^\d"))
        .with_columns(fields=words.list.filter(pl.element() != ""))
        .select("has_both", *numbers)
        .with_columns(pl.when(pl.col(name).is_finite()).then(name) for name in _FIELDS)
        .select(
            "time",
            *(
                pl.mean_horizontal(axis, pl.when("has_both").then(f"second_{axis}"))
                for axis in "xy"
            ),
        )
        .drop_nulls("time")
        .collect()
    )
