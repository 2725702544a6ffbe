"""What the datasets of labelled texts share."""

import polars as pl

from seqbench.core.spool import not_text
from seqbench.loaders.audit import normalised
from seqbench.loaders.loader import Splits
from seqbench.loaders.splits import hashed_ids

SENTIMENT_FEATURES = {
    "id": "a hash of the text's place in the raw files",
    "text": "the text",
    "label": "negative or positive",
    "in_train": "whether train holds the same letters and digits",
}


def decoded(name: str, content: bytes, encoding: str = "utf-8-sig") -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise not_text(name) from error


def lines_of(name: str, text: str) -> pl.DataFrame:
    """`id` and `line`, without the blank lines. Only LF ends one."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    ids = hashed_ids(f"{name}:{number}" for number in range(len(lines)))
    return pl.DataFrame([ids, pl.Series("line", lines, pl.String)])


def text_splits(train: pl.DataFrame, dev: pl.DataFrame, test: pl.DataFrame) -> Splits:
    """In the order of the ids, which says nothing of the labels, with repeats of train marked."""
    seen = normalised("text").is_in(train.select(normalised("text")).to_series().implode())
    splits = {
        "train": train.with_columns(in_train=True),
        "dev": dev.with_columns(in_train=seen),
        "test": test.with_columns(in_train=seen),
    }
    return {name: rows.sort("id") for name, rows in splits.items()}
