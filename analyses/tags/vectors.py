"""Two vectors for each tag: of its subwords, and of its documents."""

from contextlib import suppress

import numpy as np
import polars as pl
import scipy.sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from seqbench.analyses.tags.collection import Collection
from seqbench.baselines.news.tagging import Sparse
from seqbench.baselines.news.terms import fit_terms
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.errors import InputError

_WIDTH = 96


def plain(tags: pl.Series) -> pl.Series:
    """Words in lower case, without accents and punctuation. C, C++ and C# stay apart."""
    words = (
        tags.str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all("[\u0300-\u036f'\u2019]", "")
        .str.replace_all("&", " and ")
        .str.extract_all(r"[\p{L}\p{N}\p{M}]+(?:[+#]+\B)?")
        .list.join(" ")
    )
    return words.zip_with(words != "", tags)


def subword_vectors(words: pl.Series, length: int) -> Sparse:
    """TF-IDF of the character n-grams, whatever the spaces."""
    marked = ("<<" + words.str.replace_all(" ", "") + ">").to_frame("tag")
    starts = pl.int_ranges(pl.col("tag").str.len_chars().clip(length) - length + 1)
    pieces = (
        marked.with_row_index()
        .with_columns(start=starts)
        .explode("start")
        .select("index", pl.col("tag").str.slice("start", length).rank("dense") - 1)
    )
    counts = scipy.sparse.csr_array((np.ones(len(pieces), np.float32), pieces.to_numpy().T))
    return scipy.sparse.csr_array(TfidfTransformer().fit_transform(counts), dtype=np.float32)


def document_vectors(collection: Collection) -> Matrix:
    """The mean of each tag's documents, as a unit vector. Zero for a tag with no documents.

    A document is the latent semantic vector of its words, less the mean of all. Its tags stand in
    where there is no text, but they push apart two synonyms that are never used together.
    """
    documents, tagged = collection.documents, collection.tagged
    if len(documents) < 2:
        return np.zeros((tagged.shape[1], 1), np.float32)
    terms = TfidfTransformer().fit_transform(tagged)
    if (documents["text"] != "").sum() > len(documents) / 2:
        with suppress(InputError):
            terms = fit_terms(documents["text"], stop_words="english")[1]
    left, strengths, _ = randomized_svd(terms, min(_WIDTH, *terms.shape), n_iter=3, random_state=0)
    vectors = normalize(left * np.sqrt(strengths))
    return np.asarray(normalize(tagged.T @ (vectors - vectors.mean(0))), np.float32)
