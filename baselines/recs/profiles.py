"""All that rows tell of their users or documents, as one history each."""

import polars as pl

from seqbench.baselines.neural.words import words_of
from seqbench.benchmarks.task import Task

#: Marks a title's word among the items. No item's name starts with a space.
WORD = " "
_WORDS_A_TITLE = 50


def words_in(titles: pl.Series) -> pl.Series:
    return words_of(titles, _WORDS_A_TITLE).list.unique().list.sort().list.eval(WORD + pl.element())


def _entries(items: pl.Series, like: pl.Series) -> pl.Series:
    """Lists of items as lists of liked entries, with the fields of the histories `like`."""
    if isinstance(items.explode().dtype, pl.Struct):  # a user's own task may grade its items
        entry = pl.element().struct
        items = items.list.filter(entry["grade"] > 0).list.eval(entry["item"])
    given = {"item": pl.element(), "liked": pl.lit(True)}
    fields = like.head(0).explode().struct.schema.items()
    entry_of = pl.struct(given.get(n, pl.lit(None)).cast(dtype).alias(n) for n, dtype in fields)
    return items.list.eval(entry_of)


def profiles(rows: pl.DataFrame, answers: tuple[str, ...]) -> pl.Series:
    """Each row's words and `source`, then its `history`, then those of `answers` that it has."""
    history = rows["history"]
    parts = [
        *([_entries(words_in(rows["title"]), history)] if "title" in rows else []),
        *([rows["source"]] if "source" in rows and rows["source"].dtype == history.dtype else []),
        history,
        *(_entries(rows[name], history) for name in answers if name in rows),
    ]
    return history if len(parts) == 1 else pl.select(history=pl.concat_list(parts)).to_series()


def shown_pasts(task: Task, dev: pl.DataFrame) -> list[pl.DataFrame]:
    """What a model may learn from dev while it is scored on it: the histories of known users.

    Not where there are turns, since a later turn's history holds an earlier one's answer.
    """
    return [dev.drop(task.answers)] if "user" in dev and not task.turn else []


def all_that_is_known(task: Task, *splits: pl.DataFrame) -> pl.Series:
    """One history a user: the longest that the rows give. If they have times, the latest last."""
    keys = [name for name in ("user", "time") if name in splits[0]]
    known = pl.concat(
        rows.select(*keys, history=profiles(rows, task.answers[::-1])) for rows in splits
    )
    if "user" in known:
        longest = known.sort("user", pl.col("history").list.len())
        known = longest.unique("user", keep="last", maintain_order=True)
    if "time" in known:
        known = known.sort("time", maintain_order=True)
    others = task.side_table("others")
    return known["history"] if others is None else pl.concat([others["history"], known["history"]])
