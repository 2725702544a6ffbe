"""Timed plays as sessions, and as rows that ask what the next session holds."""

import polars as pl

from seqbench.loaders.loader import Splits
from seqbench.loaders.splits import hashed

IDLE_MINUTES = 20
MOST_SESSIONS_SHOWN = 400
#: What is known when a session starts.
CONTEXT = ("gap", "hour", "weekday", "device")
_ROWS_A_SPLIT, _MOST_ROWS_A_USER, _FEWEST_SESSIONS = 3_000, 300, 10
FEATURES = {
    "id": "A hash of the user and the session's number",
    "user": "Whose session it is",
    "turn": "The row's place in time among this user's rows of the split",
    "sessions": "The earlier sessions, oldest first, each with its `gap`, `hour`, `weekday` and "
    "`device`, how its first play started (`source`), and the items `played` and `skipped`",
    "gap": "Hours since the last play of the session before",
    "hour": "The time of day at which it starts, from 0 to 24",
    "weekday": "From 0 for Monday, where it is known",
    "device": "Where it is known",
    "item": "The distinct items that were played in it",
    "pause": "`gap`, in bands",
    "day_part": "`hour`, in bands",
    "day_type": "`weekday`, in bands",
}
SPLITS_NOTE = (
    f"A session ends after {IDLE_MINUTES} idle minutes. `test` is each user's last tenth of "
    f"sessions and `dev` the tenth before, both cut to about {_ROWS_A_SPLIT:,} rows in all and "
    f"{_MOST_ROWS_A_USER} a user; their rows show up to {MOST_SESSIONS_SHOWN} earlier sessions. "
    "`train` has one row a user, which holds all the sessions before those. Users with under "
    f"{_FEWEST_SESSIONS} sessions are left out."
)


def _banded(value: pl.Expr, bands: dict[str, float]) -> pl.Expr:
    """The name of the first band whose end lies past `value`."""
    names = (pl.when(value < end).then(pl.lit(name)) for name, end in bands.items())
    return pl.coalesce(*names, pl.lit("unknown"))


BANDS = {
    "pause": _banded(pl.col("gap"), {"0-2 h": 2, "2-12 h": 12, "half a day or more": float("inf")}),
    "day_part": _banded(pl.col("hour"), {"00-06": 6, "06-12": 12, "12-18": 18, "18-24": 24}),
    "day_type": _banded(pl.col("weekday"), {"weekday": 5, "weekend": 7}),
}


def on_the_clock(start: pl.Expr) -> list[pl.Expr]:
    """`time`, `hour` and `weekday` of a moment in its own time zone."""
    return [
        (start.dt.epoch("s") / 3600).alias("time"),
        (start.dt.hour() + start.dt.minute() / 60).alias("hour"),
        (start.dt.weekday() - 1).alias("weekday"),
    ]


def sessions_of(plays: pl.DataFrame) -> pl.DataFrame:
    """Each `user` with their `sessions`, from `user`, `item`, `time` in hours and `hour`.

    `hours` long, `is_skipped`, `weekday`, `device` and `source` are read where they are given.
    """
    unknown = {
        "hours": pl.lit(0.0),
        "is_skipped": pl.lit(False),
        "weekday": pl.lit(None, pl.Int8),
        **dict.fromkeys(("device", "source"), pl.lit(None, pl.String)),
    }
    ended = (pl.col("time") + pl.col("hours")).cum_max().shift().over("user")
    item, is_skipped = pl.col("item"), pl.col("is_skipped")
    return (
        plays.with_columns(**{name: value for name, value in unknown.items() if name not in plays})
        .with_columns(item.str.normalize("NFC"))
        .sort("user", "time", "item", "hours", "is_skipped", "source", "device")
        # Rounded, so that a pause of just the idle time falls on the same side on every machine.
        .with_columns(gap=(pl.col("time") - ended).round(4))
        .with_columns(session=(pl.col("gap") > IDLE_MINUTES / 60).fill_null(True).cum_sum())
        .group_by("session", maintain_order=True)
        .agg(
            pl.col("user", *CONTEXT, "source").first(),
            played=item.filter(~is_skipped),
            skipped=item.filter(is_skipped),
        )
        .with_columns(pl.col("hour").round(4) % 24)
        .group_by("user", maintain_order=True)
        .agg(sessions=pl.struct(*CONTEXT, "source", "played", "skipped"))
    )


def asking_for(users: pl.DataFrame, numbers: pl.Expr, shown: int | None) -> pl.DataFrame:
    """A row for each session that `numbers` lists for a user, unless it has no played item."""
    sessions, number = pl.col("sessions").list, pl.col("number")
    start = (number - shown).clip(0) if shown else pl.lit(0)
    return (
        users.select("user", "sessions", number=numbers)
        .explode("number")
        .select(
            "user",
            "number",
            sessions.get(number).struct.field(*CONTEXT, "played"),
            sessions=sessions.slice(start, number - start),
        )
        .with_columns(item=pl.col("played").list.unique(maintain_order=True))
        .filter(pl.col("item").list.len() > 0)
    )


def next_session_splits(plays: pl.DataFrame) -> Splits:
    count = pl.col("sessions").list.len().cast(pl.Int64)
    users = sessions_of(plays).filter(count >= _FEWEST_SESSIONS)
    held = (count // 10).clip(1, min(_MOST_ROWS_A_USER, -(-_ROWS_A_SPLIT // max(1, len(users)))))
    has_plays = pl.element().struct["played"].list.len() > 0
    last_trained = pl.col("sessions").list.head(count - 2 * held).list.eval(has_plays.arg_true())
    splits = {
        "train": asking_for(users, last_trained.list.tail(1).cast(pl.List(pl.Int64)), None),
        "dev": asking_for(
            users, pl.int_ranges(count - 2 * held, count - held), MOST_SESSIONS_SHOWN
        ),
        "test": asking_for(users, pl.int_ranges(count - held, count), MOST_SESSIONS_SHOWN),
    }
    return {
        split: rows.with_columns(
            id=hashed(pl.format("{}/{}", "user", "number")).str.head(12),
            turn=pl.int_range(pl.len()).over("user"),
            **BANDS,
        )
        for split, rows in splits.items()
    }
