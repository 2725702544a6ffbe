"""The articles that a model of similarity learns from."""

import polars as pl

from seqbench.baselines.news.tag_cells import TAGS, tag_lists
from seqbench.baselines.news.tagging import relevant
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import read_table

TEXT = Column("text", ("text", "body|content|article|abstract"))
_LAYOUT = Layout(
    (
        TEXT,
        Column("title", ("title", "headline"), required=False),
        Column("category", ("category", "section|topic"), required=False),
        TAGS,
    )
)
_SCHEMA = pl.Schema({"text": pl.String(), "category": pl.String(), "tags": pl.List(pl.String)})


def _own_articles(path: str) -> pl.DataFrame:
    table = read_table(user_path(path), _LAYOUT)
    lines = [as_text(table, name) for name in ("title", "text") if name in table.schema]
    columns = [pl.concat_str(lines, separator="\n", ignore_nulls=True).alias("text")]
    columns += [as_text(table, "category")] if "category" in table.schema else []
    columns += [tag_lists(table)] if "tags" in table.schema else []
    return table.collect(*columns)


def _of_task(task: Task, train: pl.DataFrame) -> pl.DataFrame:
    if (articles := task.side_table("articles")) is not None:
        return articles
    if "anchor" in train:
        return pl.concat([train["text"], train["anchor"]]).to_frame()
    # Reports of one event are each other's items, and so share their first key.
    reports = pl.concat_list("key", relevant(train["item"])).list.min()
    given = train.select("text", category=reports)
    items = task.side_table("items")
    return given if items is None else pl.concat([given, items.select("text")], how="diagonal")


def corpus(task: Task, train: pl.DataFrame, path: str | None) -> pl.DataFrame:
    """`text`, `category` and `tags`, each article once. The last two may be blank."""
    rows = _own_articles(path) if path else _of_task(task, train)
    rows = (
        pl.concat([_SCHEMA.to_frame(), rows], how="diagonal")
        .filter(pl.col("text").str.contains(r"\w"))
        .unique("text", keep="first")
        .with_columns(pl.col("tags").fill_null([]))
    )
    if len(rows) < 2:
        raise InputError("A model of similarity needs two different articles at least.")
    return rows.sort("text")
