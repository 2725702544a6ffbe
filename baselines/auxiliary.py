"""Other datasets, without the events, threads and texts that a run is tested or tuned on."""

import polars as pl

from seqbench.baselines.texts import plain_texts
from seqbench.core.progress import say
from seqbench.loaders.audit import normalised
from seqbench.loaders.loader import Loader
from seqbench.loaders.store import obtain, scan_split

#: Shared phrases this long are seldom chance, and survive another split into sentences.
_PHRASE_WORDS = 8
#: Stump speeches of one week share up to an eighth of their phrases; copies of one, 0.4 up.
SAME_EVENT_SHARE = 0.25


def _words() -> pl.Expr:
    return (
        pl.col("text").str.to_lowercase().str.replace_all("['\u2019]", "").str.extract_all(r"\w+")
    )


def _phrases(rows: pl.DataFrame) -> pl.DataFrame:
    words = rows.select("transcript", word=_words()).with_row_index("row").explode("word")
    word, row = pl.col("word").hash(), pl.col("row")
    phrase = pl.struct([word.shift(-at).alias(str(at)) for at in range(_PHRASE_WORDS)]).hash()
    whole = row.shift(1 - _PHRASE_WORDS) == row
    return words.with_columns(phrase=phrase).filter(whole).select("transcript", "phrase").unique()


def shared_shares(other: pl.DataFrame, held_out: pl.DataFrame) -> pl.DataFrame:
    """For pairs of transcripts, the share of the shorter one's phrases that the other has too."""
    theirs, ours = (
        _phrases(rows).with_columns(size=pl.len().over("transcript")) for rows in (other, held_out)
    )
    shorter = pl.min_horizontal(pl.col("size").first(), pl.col("size_held").first())
    pairs = theirs.join(ours, "phrase", suffix="_held").group_by("transcript", "transcript_held")
    return pairs.agg(share=pl.len() / shorter)


def without_events(other: pl.DataFrame, held_out: pl.DataFrame) -> pl.DataFrame:
    """Drops each transcript of a held-out event, and each sentence that repeats one of theirs."""
    same = shared_shares(other, held_out).filter(pl.col("share") >= SAME_EVENT_SHARE)
    sentence = _words().list.join(" ")
    return other.filter(
        ~pl.col("transcript").is_in(same["transcript"].implode()),
        ~sentence.is_in(held_out.select(sentence).to_series().implode()),
    )


def without_texts(other: pl.DataFrame, held_out: pl.DataFrame, test: pl.DataFrame) -> pl.DataFrame:
    """Drops the rows with a held-out text or from the thread of one, and all of a test domain."""

    def letters(rows: pl.DataFrame) -> pl.Series:
        return pl.DataFrame({"text": plain_texts(rows)}).select(normalised("text")).to_series()

    # PHEME holds the tweets that begin RumourEval's threads.
    is_held = letters(other).is_in(letters(held_out).implode())
    if "thread" in other:
        is_held = other["thread"].is_in(other["thread"].filter(is_held).implode())
    if "domain" in test and (column := next(iter({"domain", "event"} & {*other.columns}), None)):
        is_held |= other[column].is_in(test["domain"].implode()).fill_null(False)
    return other.filter(~is_held)


def auxiliary_rows(held_out: pl.DataFrame, dataset: Loader, test: pl.DataFrame) -> pl.DataFrame:
    """`held_out` is dev and `test`. Transcripts come from all splits, and other rows from train."""
    splits = list(dataset.fingerprints or obtain(dataset).fingerprints)
    if "transcript" not in dataset.features and "train" in splits:
        splits = ["train"]
    rows = pl.concat(scan_split(dataset, split) for split in splits).collect()
    if "transcript" in rows and "transcript" in held_out:
        kept = without_events(rows, held_out)
    else:
        kept = without_texts(rows, held_out, test)
    say(f"{dataset.name}: {len(kept):,} rows, after dropping {len(rows) - len(kept):,} held out")
    return kept
