"""A user's log of interactions, or their documents, as the inputs of a saved recommender."""

import re

import polars as pl

from seqbench.baselines.model import Learned
from seqbench.benchmarks import logs
from seqbench.benchmarks.protocols import protocol_of
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.core.tables.layout import Column, Layout, snake_case
from seqbench.core.tables.reader import Source, read_table
from seqbench.loaders.recs.cold_start import domain_of
from seqbench.loaders.recs.histories import as_history, items_in

#: In MovieLens and Douban.
_LIKED_FROM = 4


def has_histories(source: Source, task: Task) -> bool:
    """Whether it has the rows that `seqbench inputs` writes."""
    header = snake_case(task.declaration.get("columns", {}).get("history", "history"))
    try:
        read_table(source, Layout((Column("history", (re.escape(header), "history")),)))
    except InputError:  # what else is wrong with it, reading it as a log will tell
        return False
    return True


def _by_domain(log: pl.DataFrame, learned: Learned) -> pl.DataFrame:
    """A row for each user and each domain."""
    met = log.select(domain_of(pl.col("item")).unique().sort()).to_series()
    domains = pl.DataFrame({"domain": list(learned.get("domains", met))})
    users = log.group_by("user", maintain_order=True).agg(pl.col("item").filter("liked"))
    is_own, item = domain_of(pl.col("item")) == pl.col("domain"), pl.col("item")
    return (
        users.join(domains, how="cross", maintain_order="left_right")
        .explode("item", empty_as_null=True)
        .group_by("domain", id=pl.format("{}:{}", "user", "domain"), maintain_order=True)
        .agg(history=item.filter(is_own), source=item.filter(~is_own))
        .with_columns(as_history(pl.col("history", "source")))
    )


def _tell_of_unknown_items(rows: pl.DataFrame, learned: Learned) -> None:
    parts = learned.get("domains", {"": learned}).values()
    known = pl.Series([item for part in parts for item in part.get("items", ())], dtype=pl.String)
    given = rows.select(items_in(pl.col("history")).explode().unique()).to_series()
    if len(known) and (unknown := (~given.is_in(known.implode())).sum()):
        say(f"The model has not met {unknown:,} of the {len(given):,} items, and ignores them.")


def rows_of_log(source: Source, task: Task, schema: pl.Schema, learned: Learned) -> pl.DataFrame:
    """A row for each user or document. What a log does not say, such as when they ask, is null."""
    protocol, headers = protocol_of(task), task.declaration.get("columns", {})
    if protocol == "sets":
        rows = logs.read_sets(source, headers)
        rows = rows.with_columns(history=as_history(pl.col("item")))
    else:
        liked_from = task.declaration.get("liked_from", _LIKED_FROM)
        log = logs.rated(logs.read_log(source, headers, *logs.NEEDED.get(protocol, ())), liked_from)
        if protocol == "cold-start":
            rows = _by_domain(log, learned)
        else:
            fields = schema.to_frame()["history"].explode().struct.fields
            users = log.group_by("user", maintain_order=True).agg(history=pl.struct(fields))
            rows = users.with_columns(id="user", turn=0)
    if rows.is_empty():
        raise InputError("The log has no item that a user took.")
    _tell_of_unknown_items(rows, learned)
    given = {name: pl.col(name) if name in rows else pl.lit(None) for name in schema}
    return rows.select("id", *(given[n].cast(dtype).alias(n) for n, dtype in schema.items()))
