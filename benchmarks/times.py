"""A log's times as seconds, however they are written."""

import polars as pl

from seqbench.core.errors import InputError, quoted
from seqbench.loaders.gaze.lab.cells import Cells

_CLOCKS = ("%H:%M:%S%.f", "%H:%M:%S%.f%#z", "%H:%M", "%H:%M%#z", "%I:%M:%S %p", "%I:%M %p")
_DAY_FIRST, _MONTH_FIRST = ("%d/%m/%y", "%d/%m/%Y"), ("%m/%d/%y", "%m/%d/%Y")
_PLAIN_DAYS = (
    *("%d.%m.%y", "%d.%m.%Y", "%Y-%m-%d", "%Y/%m/%d", "%d-%b-%y", "%d-%b-%Y"),
    *("%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y"),
)
_MEND = "Write times as 2024-03-31 17:05:09, or as Unix seconds."
#: Unix seconds from 1973 to 5138. Larger numbers are in finer units.
_SECONDS = (1e8, 1e11)


def _parsed(text: pl.Series, days: tuple[str, ...], rough: bool) -> pl.Series:
    seconds, sample = pl.repeat(None, len(text), dtype=pl.Float64, eager=True), text
    for form in (f"{day} {clock}".strip() for day in days for clock in _CLOCKS + ("",) * rough):
        # A form that fits none of the first few unread times is not tried on them all.
        if sample.head(20).str.to_datetime(form, strict=False).is_not_null().any():
            times = text.str.to_datetime(form, strict=False, time_unit="us")
            seconds = seconds.fill_null(times.dt.epoch("us") / 1e6)
            sample = text.filter(seconds.is_null())
    return seconds


def _spelled(cells: Cells, rough: bool) -> pl.Series:
    text = cells.text("time").str.replace(r"(\d)T(\d)", "$1 $2").str.replace_all(r",?\s+", " ")
    text = text.str.replace(r"(?i) ?(UTC|GMT)$", "").str.replace(r" ([+-]\d\d:?\d\d)$", "$1")
    if not text.str.contains(r"^\d\d?/").any():
        return _parsed(text, _PLAIN_DAYS, rough)
    first, second = (_parsed(text, days, rough) for days in (_DAY_FIRST, _MONTH_FIRST))
    if not first.has_nulls() and not second.has_nulls() and (first != second).any():
        raise InputError(
            f"{cells.table.name} has times such as {quoted(text.filter(first != second)[0])}, "
            f"which may start with the day or with the month. {_MEND}"
        )
    return min(first, second, key=pl.Series.null_count)


def seconds(cells: Cells, rough: bool = False) -> pl.Series:
    """`rough` also takes days alone, and small numbers such as years, which stay as they are."""
    table, dtype = cells.table, cells.table.schema["time"]
    if dtype == pl.Datetime or (rough and dtype == pl.Date):
        times = table.collect(pl.col("time").dt.epoch("us") / 1e6)["time"]
    elif dtype.is_numeric() or cells.text("time").head(20).str.contains(r"^\d+([.,]\d*)?$").any():
        times = cells.numbers("time")
        is_small = (times < _SECONDS[0]).fill_null(False) & (not rough)
        table.refuse(is_small, "with no Unix time", _MEND, "time")
        while (times > _SECONDS[1]).any():
            times = times.zip_with(times <= _SECONDS[1], times / 1000)
    else:
        times = _spelled(cells, rough)
    table.refuse(times.is_null(), "with no day" + " and time of day" * (not rough), _MEND, "time")
    return times.alias("time")
