"""Tagged documents, from a dataset or from the user."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from seqbench.baselines.news.tag_cells import TAGS, tag_lists, tidy_lists
from seqbench.baselines.news.tagging import Sparse, tag_matrix
from seqbench.core.errors import InputError
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, is_path, read_table
lazy from seqbench.loaders.news.lastfm_tags import LASTFM_TAGS
lazy from seqbench.loaders.papers.vispubdata import VISPUBDATA
lazy from seqbench.loaders.store import scan_split

MAX_TAGS, MAX_TAG_LENGTH = 1_000_000, 500
BUILT_IN = ("lastfm", "vis")
_THING = "(doc|document|article|item|paper|artist|movie|post)"
_LAYOUT = Layout(
    (
        Column("id", ("id", f"{_THING}_?(id|doi)|doi|url", _THING), required=False),
        Column("tag", ("tag", "tag_?(name|value)|keyword"), required=False),
        TAGS,
        Column("title", ("title", f"headline|{_THING}_title"), required=False),
        Column("text", ("text", "body|content|abstract"), required=False),
    )
)


@dataclass(frozen=True)
class Collection:
    name: str
    #: `id`, `text` and `tags`, a row for each row given. With no id, tags have no document.
    rows: pl.DataFrame
    #: Whether the user gave a row for each tag, not a list of them.
    is_long: bool = False

    @cached_property
    def documents(self) -> pl.DataFrame:
        """In an order of their own, so that the rows' order makes no difference."""
        return (
            self.rows.drop_nulls("id")
            .group_by("id")
            .agg(pl.col("text").max(), pl.col("tags").explode().drop_nulls().unique().sort())
            .filter(pl.col("tags").list.len() > 0)
            .sort(pl.col("tags").list.join("\n"), "text")
        )

    @cached_property
    def tags(self) -> pl.DataFrame:
        """`tag` and its number of `documents`. Of two tags, the earlier is the one to keep."""
        used = self.documents["tags"].explode().alias("tag").value_counts(name="documents")
        every = self.rows["tags"].explode().drop_nulls().unique().to_frame("tag")
        return (
            every.join(used, "tag", "left")
            .fill_null(0)
            .sort(-pl.col("documents").cast(pl.Int64), pl.col("tag").str.len_chars(), "tag")
        )

    @cached_property
    def tagged(self) -> Sparse:
        return tag_matrix(self.documents["tags"], self.tags["tag"])


def _built_in(name: str) -> Collection:
    if name == "lastfm":
        vocabulary = scan_split(LASTFM_TAGS, "tags").select(tags=pl.concat_list("tag"))
        rows = pl.concat([scan_split(LASTFM_TAGS, "train"), vocabulary], how="diagonal")
        title, rows = "Last.fm tags", rows.with_columns(text=pl.lit(""))
    else:
        papers = pl.concat(scan_split(VISPUBDATA, split) for split in VISPUBDATA.fingerprints)
        text = pl.concat_str("title", "abstract", separator="\n", ignore_nulls=True)
        title, rows = "VIS keywords", papers.select("id", tags="keywords", text=text)
    return Collection(title, rows.with_columns(tidy_lists(pl.col("tags"))).collect())


def is_built_in(source: Source) -> bool:
    return isinstance(source, str) and source in BUILT_IN


def read_collection(source: Source, separator: str | None = None) -> Collection:
    if is_built_in(source):
        return _built_in(source)
    table = read_table(source, _LAYOUT, "The tags")
    if ("tag" in table.schema) == ("tags" in table.schema):
        raise InputError(
            f"{table.name} needs either a column `tags`, with all of a document's, or a column "
            "`tag`, with one a row."
        )
    if is_long := "tag" in table.schema:
        tags = tidy_lists(pl.concat_list(as_text(table, "tag")))
    else:
        tags = tag_lists(table, separator)
    row_numbers = pl.lit(None) if is_long else pl.int_range(1, pl.len() + 1)
    lines = [as_text(table, name) for name in ("title", "text") if name in table.schema]
    rows = table.collect(
        (as_text(table, "id") if "id" in table.schema else row_numbers).cast(pl.String).alias("id"),
        pl.concat_str(lines or pl.lit(""), separator="\n", ignore_nulls=True).alias("text"),
        tags.alias("tags"),
    )
    longest = rows["tags"].list.eval(pl.element().str.len_chars()).list.max().fill_null(0)
    table.refuse(
        longest > MAX_TAG_LENGTH,
        f"with a tag of over {MAX_TAG_LENGTH} characters",
        "Shorten it, or name what parts the tags with --separator.",
    )
    found = Collection(Path(source).name if is_path(source) else "Your tags", rows, is_long)
    if not 2 <= len(found.tags) <= MAX_TAGS:
        raise InputError(
            f"The study takes from 2 to {MAX_TAGS:,} different tags, and {table.name} has "
            f"{len(found.tags):,}."
        )
    return found
