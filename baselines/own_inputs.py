"""A user's own claims, transcript or other rows, as the inputs of a saved model."""

import re
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from seqbench.benchmarks.kinds.columns import ID
from seqbench.benchmarks.kinds.quoted_texts import list_entries
from seqbench.benchmarks.kinds.sentence_lists import sentence_lists
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.spool import Spool, not_text
from seqbench.core.tables.layout import Column, Layout, snake_case
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, is_path, opened, read_table
from seqbench.core.tables.table import LINE, Table
from seqbench.loaders.dataset import MANIFEST, Dataset
from seqbench.loaders.debates.running_text import split_transcript
from seqbench.loaders.debates.sentences import checkthat_rows
from seqbench.loaders.reading.cbt import questions

DEFAULT_SITE = "pomt"
_SPELLINGS = {
    "claim": ("claims?", "text|statement|sentence"),
    "text": ("text", "sentences?|utterance", "reviews?|description", "body|content|article"),
}
#: Columns that are filled in when a user's rows lack them.
_DEFAULTS = {
    "site": pl.lit(DEFAULT_SITE),
    "transcript": pl.lit("transcript"),
    "line": pl.int_range(1, pl.len() + 1),
    "speaker": pl.lit(""),
}
_CHECKTHAT_LINE = re.compile(r"\d+\t[^\t\n]*\t[^\t\n]*(\t[01])?\r?(\n|$)")


def _plain_text_rows(source: Source, schema: pl.Schema) -> Source:
    """A transcript as sentences, questions as CBT has them, or else a claim or text a line.

    Tables pass through.
    """
    name = Path(source).name.removesuffix(".gz") if is_path(source) else ""
    if not name.lower().endswith((".txt", ".tsv")):
        return source
    spool: Spool = opened(source).as_utf8()
    try:
        text = spool.path.read_text(encoding="utf-8")
    except UnicodeDecodeError as error:
        raise not_text(spool.name) from error
    if "candidates" in schema and re.match(r"\s*1[ \xa0]", text):
        return questions(spool.name, text).drop("id")
    is_transcript = "text" in schema and {"transcript", "speaker", "line"} & set(schema)
    if is_transcript and (first := _CHECKTHAT_LINE.match(text)):
        return checkthat_rows({name: spool.path.read_bytes()}, labelled=bool(first[1]))
    if name.lower().endswith(".tsv") or re.match(
        r"(?i).*(\t(text|claim)\b|\b(text|claim)\t)", text
    ):
        return spool
    if is_transcript:
        return split_transcript(name, text)
    return next(({n: text.split("\n")} for n in ("claim", "text") if n in schema), spool)


def _is_word_list(dtype: pl.DataType) -> bool:
    return dtype == pl.List(pl.String)


def _typed(table: Table, name: str, dtype: pl.DataType) -> pl.Expr:
    if name not in table.schema:
        return _DEFAULTS.get(name, pl.lit(None)).cast(dtype).alias(name)
    if name == "sentences" and _is_word_list(dtype):
        return sentence_lists(table, name)
    if _is_word_list(dtype) and table.schema[name] == pl.String:
        # As JSON, as Python prints a list, or with commas between the items. CBT has bars.
        cells = pl.col(name)
        parted = cells.str.replace_all(r"\|", ",") if name == "candidates" else cells
        items = parted.str.extract_all(r'"[^"]*"|[^,\[\]\s][^,\[\]]*')
        is_written_out = cells.str.starts_with("[")
        return pl.coalesce(
            list_entries(pl.when(is_written_out).then(cells), r"[^,\[\]\s][^,\[\]]*"),
            items.list.eval(pl.element().str.strip_chars("\"' ")),
        )
    if dtype == pl.String:
        return as_text(table, name)
    if dtype == pl.Boolean:
        flags = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(
            ("false", "no", "0"), False
        )
        return as_text(table, name).str.to_lowercase().replace_strict(flags, return_dtype=dtype)
    return pl.col(name).cast(dtype, strict=not dtype.is_nested())


def own_inputs(
    source: Source,
    schema: pl.Schema,
    needs: tuple[str, ...],
    headers: Mapping[str, str] | None = None,
    headlined: bool = False,
) -> pl.DataFrame:
    """`id` and the columns of `schema`. Only `needs` must be given, and only without a default.

    For a task on the user's own files, `headers` holds their names for columns, and all are needed.
    If `headlined`, a `text` begins with its row's title, where the table has a column for it.
    """
    required = (
        [name for name in needs if name not in _DEFAULTS] if headers is None else list(schema)
    )

    def spellings(name: str, usual: tuple[str, ...]) -> tuple[str, ...]:
        if not headers or name not in headers:
            return usual
        return (re.escape(snake_case(headers[name])), *(usual or [name]))

    columns = [
        Column(
            name,
            spellings(name, _SPELLINGS.get(name, ())),
            required=name in required,
            nested=dtype if dtype.is_nested() and not _is_word_list(dtype) else None,
        )
        for name, dtype in schema.items()
    ]
    if headlined := headlined and headers is None and "text" in schema and "title" not in schema:
        columns.append(Column("title", ("title|headline",), required=False))
    layout = Layout((Column("id", spellings("id", ID.spellings), required=False), *columns))
    if is_path(source) and (user_path(source) / MANIFEST).is_file():
        source = Dataset.open(user_path(source)).scan("test").collect()
    table = read_table(_plain_text_rows(source, schema), layout, "The input")
    if headlined and {"title", "text"} <= set(table.schema):
        parts = (as_text(table, "title"), as_text(table, "text"))
        text = pl.concat_str(parts, separator="\n", ignore_nulls=True).replace("", None)
        table = table.with_columns(text.alias("text"))
    if "site" in schema and "site" not in table.schema:
        say(
            f"The input has no site column, so verdicts are on PolitiFact's scale ({DEFAULT_SITE})."
        )
    ids = as_text(table, "id") if "id" in table.schema else pl.col(LINE).cum_count().cast(pl.String)
    rows = table.collect(ids.alias("id"), *(_typed(table, n, dtype) for n, dtype in schema.items()))
    # A cast leaves a struct a struct.
    if odd := [name for name, dtype in schema.items() if rows.schema[name] != dtype]:
        raise InputError(
            f"The {odd[0]} column of {table.name} holds {table.schema[odd[0]]} values, and the "
            f"model reads {schema[odd[0]]}."
        )
    for name in ["id", *needs]:
        # MultiFC itself has empty claims, which their other columns still describe.
        if name != "claim":
            table.refuse(rows[name].is_null(), f"with a blank {name}", "Fill it in.", name)
    table.refuse(~rows["id"].is_first_distinct(), "with a repeated id", "Give each row its own.")
    return rows.with_columns(
        pl.col(name).fill_null([] if isinstance(dtype, pl.List) else "")
        for name, dtype in schema.items()
        if isinstance(dtype, pl.List) or name == "claim"
    )
