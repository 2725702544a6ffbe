"""Labelled texts as words, with the words that people marked as the reason."""

import re

import polars as pl

from seqbench.benchmarks.kinds.label_names import LabelNames
from seqbench.core.errors import InputError, counted
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, read_table
from seqbench.loaders.evidence.tweets import TWEET_RATIONALES
from seqbench.loaders.splits import SPLIT_NAMES, hold_out
from seqbench.loaders.store import scan_split

SPLITS = ("train", "dev", "test")
MOST_WORDS, LEAST_TEXTS = 128, 20
_MOST_ROWS, _MOST_LABELS = 500_000, 20
_WORD = re.compile(r"\w+(?:['`\u2019]\w+)?|[!?$%]|\*+")
_LAYOUT = Layout(
    (
        Column("text", ("text", "tweet|sentence|review|claim")),
        Column("label", ("label", "sentiment|class")),
        Column("rationale", ("rationale", "selected_text|span"), required=False),
        Column("split", required=False),
    )
)


def marked_words(text: str, rationale: str | None) -> dict[str, list[str] | list[bool]]:
    """A word is marked if half of it lies in the rationale, whose ends can fall within words."""
    found = list(_WORD.finditer(text))[:MOST_WORDS]
    # As whole words if it stands so anywhere: "sad" is not the start of "saddle".
    escaped = re.escape(rationale or "")
    span = re.search(rf"(?<!\w){escaped}(?!\w)", text, re.I) or re.search(escaped, text, re.I)
    start, end = span.span() if span else (0, 0)
    return {
        "words": [word[0].lower() for word in found],
        "marked": [2 * (min(end, w.end()) - max(start, w.start())) >= len(w[0]) for w in found],
    }


def _own_splits(source: Source) -> dict[str, pl.DataFrame]:
    table = read_table(source, _LAYOUT, "The texts")
    names = [column.name for column in _LAYOUT.columns if column.name in table.schema]
    rows = table.collect(*(as_text(table, name).str.normalize("NFKC") for name in names))
    if len(rows) > _MOST_ROWS:
        raise InputError(f"{table.name} has {len(rows):,} rows, and the limit is {_MOST_ROWS:,}.")
    for name in ("text", "label"):
        table.refuse(rows[name].is_null(), f"with a blank {name}", "Fill it in.", name)
    known = LabelNames(rows["label"].unique(), (), table.name)
    spelled = {label: known.names[known.code(label)] for label in rows["label"].unique()}
    rows = rows.with_columns(pl.col("label").replace(spelled))
    if not 2 <= (labels := rows["label"].n_unique()) <= _MOST_LABELS:
        raise InputError(
            f"{table.name} has {counted(labels, 'label')}. It needs 2 to {_MOST_LABELS}."
        )
    if "rationale" not in rows:
        rows = rows.with_columns(rationale=pl.lit(None, pl.String))
    text, rationale = (pl.col(name).str.to_lowercase() for name in ("text", "rationale"))
    strays = rows.select(~text.str.contains(rationale, literal=True).fill_null(True)).to_series()
    table.refuse(strays, "whose rationale is not in its text", "Copy it from there.", "rationale")
    if "split" in rows:
        named = rows["split"].str.to_lowercase().replace_strict(SPLIT_NAMES, default=None)
        table.refuse(named.is_null(), "with an unknown split", "Use train, dev or test.", "split")
        train, dev, test = (rows.filter(named == split) for split in SPLITS)
    else:
        (train, test), dev = hold_out(rows, "text", 1 / 5), rows.clear()
    if dev.is_empty():
        train, dev = hold_out(train, "text", 1 / 8)
    return {"train": train, "dev": dev, "test": test}


def labelled_texts(source: Source) -> dict[str, pl.DataFrame]:
    """Each split's `words`, `marked` and `label`, less the texts without a word."""
    if source is None:
        splits = {split: scan_split(TWEET_RATIONALES, split).collect() for split in SPLITS}
    else:
        splits = _own_splits(source)
    schema = {"words": pl.List(pl.String), "marked": pl.List(pl.Boolean)}
    for split, rows in splits.items():
        words = pl.DataFrame(
            list(map(marked_words, rows["text"], rows["rationale"], strict=True)), schema
        )
        splits[split] = words.with_columns(rows["label"]).filter(pl.col("words").list.len() > 0)
    if min(len(splits["train"]), len(splits["test"])) < LEAST_TEXTS or splits["dev"].is_empty():
        sizes = ", ".join(f"{len(rows)} in {split}" for split, rows in splits.items())
        raise InputError(f"Too few texts: {sizes}. Train and test need {LEAST_TEXTS} each.")
    return splits
