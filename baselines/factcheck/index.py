"""Local evidence: a BM25 index of MultiFC's snippets, or of a user's documents."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
lazy import bm25s

from seqbench.core.errors import InputError
from seqbench.core.home import cache_folder
from seqbench.core.progress import say
from seqbench.core.seals import is_sealed, seal
from seqbench.core.sentences import sentences
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.numbers import as_text
from seqbench.core.tables.reader import Source, read_table
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import locked, new_folder
from seqbench.loaders.claims.multifc import MULTIFC
from seqbench.loaders.store import scan_split

#: A piece of evidence. The title and the address may be empty.
type Piece = dict[str, str]

FIELDS = ("title", "text", "url")
#: The type of a column that holds each claim's pieces, the most promising first.
EVIDENCE = pl.List(pl.Struct(dict.fromkeys(FIELDS, pl.String)))
_FOUND = 24
_MOST_PIECES, _CHARACTERS_A_PIECE = 2_000_000, 400
_PIECES = "pieces.parquet"
_DOCUMENTS = Layout(
    (
        Column("text", ("text", "evidence|passage|content|body|sentence"), required=False),
        Column("snippet", required=False),
        Column("title", ("title", "headline"), required=False),
        Column("url", ("url", "link|source"), required=False),
    )
)


def _words(texts: Sequence[str]) -> bm25s.tokenization.Tokenized:
    return bm25s.tokenize(list(texts), stopwords="en_plus", show_progress=False)


@dataclass(frozen=True)
class Index:
    pieces: pl.DataFrame
    _bm25: bm25s.BM25

    @classmethod
    def of(cls, pieces: pl.DataFrame) -> Index:
        bm25 = bm25s.BM25()
        # With a word that no claim has, since bm25s cannot index texts of stop words alone.
        texts = pieces["title"] + " " + pieces["text"] + " _piece_"
        bm25.index(_words(texts.to_list()), show_progress=False)
        return cls(pieces, bm25)

    def search(self, claim: str, without: Sequence[str] = ()) -> list[Piece]:
        """The best of the pieces that share a word with the claim, less those at some addresses."""
        words = self._bm25.get_tokens_ids(list(_words([claim]).vocab))
        scores = self._bm25.get_scores_from_ids(words) if words else np.zeros(0)
        found = np.flatnonzero(scores)
        best = found[np.argsort(-scores[found], kind="stable")[: _FOUND + 4 * len(without)]]
        kept = self.pieces[best].filter(~pl.col("url").is_in(without))
        return kept.head(_FOUND).select(FIELDS).to_dicts()


def _snippets() -> pl.DataFrame:
    claims = pl.concat(scan_split(MULTIFC, split) for split in MULTIFC.fingerprints)
    snippets = claims.select(pl.col("snippets").explode().struct.unnest()).select(FIELDS)
    # Google starts a snippet with its page's date, which is no part of what the page says.
    text = pl.col("text").str.replace(r"^\w{3} \d{1,2}, \d{4} \.\.\. ", "")
    tidied = snippets.with_columns(text).select(pl.all().str.replace_all(r"\s+", " "))
    return (
        tidied.filter(pl.col("text") != "")
        .unique("text", keep="first", maintain_order=True)
        .collect()
    )


def _opened(folder: Path) -> Index | None:
    # Another release of bm25s may have written it.
    with suppress(OSError, ValueError, EOFError, KeyError):
        if is_sealed(folder):
            pieces = pl.read_parquet(folder / _PIECES, glob=False)
            return Index(pieces, bm25s.BM25.load(folder, show_progress=False, verbosity=0))
    return None


def multifc_index() -> Index:
    """Built on first use, and again if its files are damaged."""
    folder = cache_folder("factcheck", "index", f"multifc-{MULTIFC.version}")
    with locked(folder.parent):
        if index := _opened(folder):
            return index
        pieces = _snippets()
        say(f"Indexing MultiFC's {len(pieces):,} snippets, once")
        index = Index.of(pieces)
        with new_folder(folder, replace=True) as draft:
            index._bm25.save(draft, show_progress=False)
            write_table(pieces, draft / _PIECES)
            seal(draft)
        return index


def passages(text: str) -> list[str]:
    """A paragraph each, or a few whole sentences of a long one."""
    parts: list[str] = []
    for paragraph in filter(str.strip, re.split(r"[\r\n]+", text)):
        parts.append("")
        for sentence in sentences(" ".join(paragraph.split())):
            if parts[-1] and len(parts[-1]) + len(sentence) > _CHARACTERS_A_PIECE:
                parts.append("")
            parts[-1] = f"{parts[-1]} {sentence}".lstrip()
    return parts


def own_index(source: Source) -> Index:
    """Of a table with `text` and perhaps `title` and `url`, such as a crawl's evidence.jsonl."""
    table = read_table(source, _DOCUMENTS, "The evidence")
    texts = [as_text(table, name) for name in ("text", "snippet") if name in table.schema]
    if not texts:
        raise InputError(f"{table.name} has no column named 'text'. It may add 'title' and 'url'.")
    about = (as_text(table, n) if n in table.schema else pl.lit("").alias(n) for n in FIELDS[::2])
    rows = table.collect(pl.coalesce(texts).alias("text"), *about).fill_null("")
    if max(len(rows), rows["text"].str.len_chars().sum() / _CHARACTERS_A_PIECE) > _MOST_PIECES:
        raise InputError(f"{table.name} has more text than {_MOST_PIECES:,} passages hold.")
    split = pl.Series("text", map(passages, rows["text"]), pl.List(pl.String))
    pieces = rows.with_columns(split).explode("text").drop_nulls("text")
    if pieces.is_empty():
        raise InputError(f"{table.name} has no text in any row.")
    say(f"Indexing {len(pieces):,} passages")
    return Index.of(pieces)
