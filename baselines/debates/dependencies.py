"""Each word of a sentence with its dependency label, parsed once and then read from disk."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
lazy from importlib.util import find_spec

import numpy as np
import polars as pl
lazy import spacy
lazy import spacy.language
lazy import spacy.tokens

from seqbench.baselines.neural.vector_cache import VectorCache
from seqbench.baselines.neural.words import FIRST_WORD, WordRows
from seqbench.core.errors import InputError, quoted
from seqbench.core.home import cache_folder
from seqbench.core.progress import advance

MOST_WORDS = 64
_WORD = r"[\w]+(?:[.,]\d+)*|'\w+|[^\w\s]"
_UNUSED = ["tagger", "attribute_ruler", "lemmatizer", "ner", "senter"]


def sentence_words(texts: pl.Series) -> pl.Series:
    """Split as the parser's own training data is, which has "do n't" and "we 're"."""
    marked = texts.str.replace_all("\u2019", "'").str.replace_all(r"(?i)(\w)n't\b", "$1 n_t")
    words = marked.str.extract_all(_WORD).list.head(MOST_WORDS)
    return words.list.eval(pl.element().replace("n_t", "n't"))


@cache
def _description(parser: str) -> bytes:
    """The pipeline's meta.json, which is much quicker to read than spaCy is to import."""
    package = find_spec(parser) if parser.isidentifier() else None
    folder = Path(package.origin).parent if package and package.origin else Path(parser)
    if not (folder / "meta.json").is_file():
        raise InputError(
            f"The spaCy pipeline {quoted(parser)} is neither installed nor a folder. Install it "
            f"with: python -m spacy download {parser}"
        )
    return (folder / "meta.json").read_bytes()


def dependency_labels(parser: str) -> list[str]:
    labels: list[str] = json.loads(_description(parser))["labels"]["parser"]
    return labels


@cache
def _pipeline(parser: str) -> spacy.language.Language:
    return spacy.load(parser, exclude=_UNUSED)


def dependencies(words: pl.Series, parser: str) -> WordRows:
    """A row of label numbers for each list of words, padded on the right."""
    number = {label: at for at, label in enumerate(dependency_labels(parser), FIRST_WORD)}

    def parse(sentences: Sequence[str]) -> WordRows:
        pipeline = _pipeline(parser)
        rows = np.zeros((len(sentences), MOST_WORDS), np.int32)
        documents = (spacy.tokens.Doc(pipeline.vocab, sentence.split()) for sentence in sentences)
        for row, parsed in zip(rows, pipeline.pipe(documents, batch_size=256), strict=True):
            row[: len(parsed)] = [number.get(word.dep_, 1) for word in parsed]
            advance(1)
        return rows

    folder = cache_folder("dependencies", hashlib.sha256(_description(parser)).hexdigest()[:20])
    return VectorCache(folder, MOST_WORDS, np.int32).get(
        words.list.join(" ").to_list(), parse, "Parsing"
    )
