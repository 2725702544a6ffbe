"""Other collections of transcripts, without the events that a run is tested or tuned on."""

import polars as pl

from seqbench.core.progress import say
from seqbench.loaders.loader import Loader
from seqbench.loaders.store import scan_split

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


def auxiliary_rows(held_out: pl.DataFrame, dataset: Loader) -> pl.DataFrame:
    rows = pl.concat(scan_split(dataset, split) for split in dataset.fingerprints).collect()
    kept = without_events(rows, held_out)
    dropped = rows["transcript"].n_unique() - kept["transcript"].n_unique()
    say(f"{dataset.name}: {len(kept):,} sentences, after dropping {dropped} held-out events")
    return kept
