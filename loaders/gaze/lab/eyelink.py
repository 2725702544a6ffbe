"""EyeLink's ASC files."""

import re
import warnings

import polars as pl
lazy import pymovements

from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.extras import require_extra
from seqbench.core.spool import Spool
from seqbench.loaders.gaze.lab.cells import LARGEST
from seqbench.loaders.gaze.lab.detection import detected
from seqbench.loaders.gaze.lab.options import Options
from seqbench.loaders.gaze.lab.recording import Recording

_FORM = "EyeLink ASC"
_TELLTALE = re.compile(rb"^(\*\* CONVERTED FROM|(MSG|START|[SE]FIX [LR])\s+\d)", re.MULTILINE)
_LINE = pl.col("line")


def is_asc(spool: Spool) -> bool:
    head = spool.head(1 << 16)
    if head.startswith(b"SR_RESEARCH"):
        raise InputError(f"{spool.name} is an EDF file. Convert it with SR Research's edf2asc.")
    return bool(_TELLTALE.search(head))


def _events(spool: Spool) -> pl.DataFrame:
    """Each line that matters, with the number of its trial and of its recording block."""
    lines = pl.scan_csv(
        spool.path,
        glob=False,
        has_header=False,
        separator="\0",
        quote_char=None,
        encoding="utf8-lossy",  # messages hold whatever bytes the experiment sent
        schema={"line": pl.String},
        extra_columns="ignore",
        truncate_ragged_lines=True,
    )
    return (
        lines.with_row_index("number", 1)
        .filter(_LINE.str.contains(r"^(EFIX|START|MSG.*TRIAL(ID|_VAR|_RESULT))\s"))
        .with_columns(_LINE.str.strip_chars())
        .with_columns(
            time=_LINE.str.extract(r"^\w+\s+(?:[LR]\s+)?([\d.]+)").cast(pl.Float64, strict=False),
            trial_id=_LINE.str.extract(r"\bTRIALID\s+(\S+)"),
            block=_LINE.str.starts_with("START").cum_sum(),
        )
        .with_columns(trial=pl.col("trial_id").is_not_null().cum_sum())
        .with_columns(
            # Some experiments name their first trial only after its recording has begun.
            trial=pl.col("trial").replace(0, None).backward_fill().over("block"),
            is_over=_LINE.str.contains(r"\bTRIAL_RESULT\b").cum_max().over("trial"),
        )
        .collect()
    )


def _with_screens(events: pl.DataFrame, name: str, variable: str | None) -> pl.DataFrame:
    if events["trial"].is_null().all():
        events = events.with_columns(trial="block", trial_id=pl.col("block").cast(pl.String))
    named = pl.col("trial_id")
    if variable and variable.upper() != "TRIALID":
        pairs = _LINE.str.extract_groups(r"TRIAL_VAR\s+(?<name>\S+)\s+(?<value>.*)")
        names = events.select(pairs.struct["name"]).to_series().drop_nulls().unique().sort()
        if variable.lower() not in names.str.to_lowercase():
            raise InputError(
                f"{name} has no TRIAL_VAR {quoted(variable)}. It has {listed(['TRIALID', *names])}."
            )
        is_it = pairs.struct["name"].str.to_lowercase() == variable.lower()
        named = pl.when(is_it).then(pairs.struct["value"])
    return events.with_columns(
        screen=pl.when(~pl.col("is_over")).then(named.drop_nulls().last().over("trial")),
        showing=pl.format("{}/{}", "trial", "block"),
    )


def _fixations(events: pl.DataFrame, name: str) -> pl.DataFrame:
    """pymovements would give these without their places, and none that is left of the screen."""
    fields = _LINE.str.extract_all(r"\S+")
    places = {"duration": 4, "x": 5, "y": 6}
    fixations = events.filter(_LINE.str.starts_with("EFIX")).with_columns(
        eye=fields.list.get(1, null_on_oob=True),
        start="time",
        is_whole=fields.list.len() >= 7,
        **{
            column: fields.list.get(at, null_on_oob=True).cast(pl.Float64, strict=False)
            for column, at in places.items()
        },
    )
    is_sound = pl.all_horizontal(
        "is_whole",
        pl.col("duration").is_between(0, 1e9),
        pl.col("start") < LARGEST,
        (pl.col("x", "y").abs() < LARGEST).fill_null(True),
    )
    if len(damaged := fixations.filter(~is_sound.fill_null(False))):
        raise InputError(
            f"{name}, line {damaged['number'][0]}, is no whole fixation: "
            f"{quoted(damaged['line'][0])}. Convert the EDF file again."
        )
    return fixations.select("screen", "showing", "eye", "start", *places).sort(
        "start", maintain_order=True
    )


def _samples(spool: Spool, events: pl.DataFrame) -> pl.DataFrame:
    require_extra("gaze", "Reading EyeLink samples")
    try:
        with warnings.catch_warnings(action="ignore"):  # about the set-up, which is not used
            samples: pl.DataFrame = pymovements.gaze.from_asc(
                spool.path, encoding="latin-1"
            ).samples
        x, y = (pl.col("pixel").list.gather_every(2, axis).list.mean() for axis in (0, 1))
        samples = samples.select(pl.col("time").cast(pl.Float64), x=x, y=y)
    except (ValueError, TypeError, KeyError, pl.exceptions.PolarsError) as error:
        raise InputError(f"{spool.name} has no samples that can be read: {error}") from error
    samples = samples.select(pl.when(pl.col(n).abs() < LARGEST).then(n) for n in samples.columns)
    marks = events.filter(~_LINE.str.starts_with("EFIX")).select("time", "screen", "showing")
    samples = samples.drop_nulls("time").sort("time")
    return samples.join_asof(marks.sort("time", maintain_order=True), on="time")


def read_asc(spool: Spool, options: Options) -> Recording:
    events = _with_screens(_events(spool), spool.name, options.screen_column)
    fixations = _fixations(events, spool.name)
    if options.detect or fixations.is_empty():
        found = detected(spool.name, _FORM, _samples(spool, events), options)
    else:
        found = Recording(_FORM, fixations)
    ids = events["trial_id"].drop_nulls().unique(maintain_order=True).cast(pl.Int64, strict=False)
    steps = ids.drop_nulls().diff().drop_nulls()  # practice trials may have names, and some abort
    counts_up = len(steps) > 0 and (steps > 0).all()
    return Recording(_FORM, found.fixations, found.detector, "TRIALID" if counts_up else None)
