"""A user's retweets, and the known groups of accounts."""

from contextlib import suppress

import polars as pl

from seqbench.core.errors import InputError
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.names import whole_names
from seqbench.core.tables.reader import Source, opened, read_table
from seqbench.loaders.gaze.lab.cells import Cells, key

FAVOR, AGAINST, NONE = STANCES = ("FAVOR", "AGAINST", "NONE")

_NAME = "(_(user_?name|screen_name|name|handle|id))?"
_RETWEETED = f"(retweeted|original|rt)_?(user|author|account|status_user)?{_NAME}|retweeted{_NAME}"
_RETWEETS = Layout(
    (
        Column("retweeter", (f"retweeter{_NAME}", f"(user|account){_NAME}|user_?name|screen_name")),
        Column("author", (_RETWEETED, f"author{_NAME}"), required=False),
        Column("text", ("text", "(full|tweet)_text|tweet|content"), required=False),
        Column("stance", required=False),
        Column("target", ("target|topic",), required=False),
        Column("count", ("count|weight|retweets",), required=False),
    ),
    orders=(("retweeter", "author"), ("retweeter", "author", "count")),
    wary=True,
)
#: As graph tools name the ends. Here `target` is an account, not what a stance is towards.
_EDGES = Layout(
    (
        Column("retweeter", ("source|from|src",)),
        Column("author", ("target|to|dst",)),
        *(column for column in _RETWEETS.columns[2:] if column.name != "target"),
    )
)
_GROUPS = Layout(
    (
        Column("account", ("account", f"(user|node){_NAME}|id")),
        Column("group", ("group", "camp|community|party|label"), takes_leftover=True),
    ),
    orders=(("account", "group"),),
)
_RT = r"^(?i:RT) ?@(\w+):?\s*"
_SPELLINGS = {
    **dict.fromkeys(("favor", "favour", "for", "pro", "support"), FAVOR),
    **dict.fromkeys(("against", "anti", "con", "oppose"), AGAINST),
    **dict.fromkeys(("none", "neutral", "neither"), NONE),
}
_SIGNS = {"1": FAVOR, "+1": FAVOR, "-1": AGAINST, "0": NONE}


def _accounts(cells: Cells, name: str) -> pl.Series:
    """Handles are the same in any case, and with or without the @."""
    names = whole_names(cells.table, name).str.to_lowercase()
    return names.str.strip_chars_start("@").str.replace(r"^(\d+)\.0$", "$1")


def _stances(cells: Cells) -> pl.Series:
    words = cells.text("stance").str.to_lowercase()
    # Without a -1, a 0 may as well mean against.
    known = _SPELLINGS | (_SIGNS if (words == "-1").any() else {})
    cells.table.refuse(
        ~words.is_in(list(known)).fill_null(True),
        "with an unknown stance",
        "Write FAVOR, AGAINST or NONE, or leave it blank.",
        "stance",
    )
    return words.replace(known)


def _cells(source: Source) -> Cells:
    role = "The table of retweets"
    try:
        return Cells(read_table(source, _RETWEETS, role))
    except InputError:
        with suppress(InputError):
            return Cells(read_table(source, _EDGES, role))
        raise


def read_retweets(source: Source) -> pl.DataFrame:
    """All six columns. `author` is null for a tweet that is no retweet."""
    cells = _cells(opened(source))
    if not {"author", "text"} & cells.columns:
        raise InputError(
            f"{cells.table.name} has no column named 'author', and no 'text' with tweets that "
            "start with RT @name. It needs one of them."
        )
    rows = cells.frame(("text", "target"), ("count",))
    ends = [_accounts(cells, name) for name in ("retweeter", "author") if name in cells]
    rows = pl.DataFrame([*ends, *rows, *([_stances(cells)] if "stance" in cells else [])])
    cells.refuse(rows["retweeter"].is_null(), "with a blank retweeter", "author", "text")
    if "count" in rows:
        is_count = (rows["count"] >= 1) & (rows["count"] % 1 == 0) & (rows["count"] < 1e9)
        cells.refuse(~is_count.fill_null(False), "whose count is not 1, 2, 3 or so on", "count")
    blank = {name: pl.lit(None, pl.String) for name in ("author", "text", "stance", "target")}
    rows = rows.with_columns(**{n: v for n, v in (blank | {"count": 1}).items() if n not in rows})
    return rows.with_columns(
        pl.col("author").fill_null(pl.col("text").str.extract(_RT).str.to_lowercase()),
        pl.col("text").str.normalize().str.replace(_RT, "").replace("", None),
        pl.col("count").cast(pl.Int64),
    )


def read_groups(source: Source) -> pl.DataFrame:
    cells = Cells(read_table(source, _GROUPS, "The table of groups"))
    rows = pl.DataFrame([_accounts(cells, "account"), cells.text("group")])
    rows = rows.with_columns(key("group"))
    has_several = rows.select(pl.col("group").drop_nulls().n_unique().over("account") > 1)
    cells.refuse(rows["account"].is_null(), "with a blank account", "group")
    cells.refuse(has_several.to_series(), "with an account in several groups", "account", "group")
    return rows.drop_nulls().unique()
