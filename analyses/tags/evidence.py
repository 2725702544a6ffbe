"""What speaks for and against merging each pair of tags."""

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import OSA

from seqbench.analyses.tags import neighbours
from seqbench.analyses.tags.collection import Collection
from seqbench.analyses.tags.vectors import document_vectors, plain, subword_vectors
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.progress import say, track

#: The mean of fewer documents says more about them than about the tag.
FEWEST_DOCUMENTS = 3
_PAIRS_AT_ONCE = 100_000
_SMALL_WORDS = ["the", "a", "an", "and", "n", "of", "for", "in", "to"]
_ENDING = r"(\w{3,}?)(?:i[sz]ations?|ations?|ing|ed|ies|es|al|[sey])\b"


def _forms(words: pl.Series) -> pl.DataFrame:
    """Each tag in the forms that are compared."""
    word = pl.element()
    main = pl.col("words").list.filter(~word.is_in(_SMALL_WORDS))
    forms = words.str.split(" ").to_frame("words").with_columns(main=main)
    return forms.select(
        words=pl.when(pl.col("main").list.len() > 0).then("main").otherwise("words"),
        letters=pl.col("words").list.join(""),
        digits=pl.col("words").list.join("").str.replace_all(r"[^\d+#]", ""),
        initials=pl.when(pl.col("main").list.len() > 2).then(
            pl.col("main").list.eval(word.str.head(1)).list.join("")
        ),
    ).with_columns(
        stems=pl.col("words").list.eval(word.str.replace(_ENDING, "$1")).list.sort().list.join("")
    )


def _spelling(a: pl.DataFrame, b: pl.DataFrame, uses: pl.DataFrame) -> dict[str, Matrix]:
    """One short word can change a long tag's meaning, so the words that differ count alone."""
    rest = [own["words"].list.set_difference(other["words"]) for own, other in ((a, b), (b, a))]
    left, right = (words.list.join("") for words in rest)
    edits = process.cpdist(left.to_list(), right.to_list(), scorer=OSA.distance)
    lengths = [side.str.len_chars().to_numpy() for side in (left, right)]
    rarest = pl.element().replace_strict(uses["words"], uses["count"], default=1)
    seen = np.minimum(*(words.list.eval(rarest).list.min().fill_null(1) for words in rest))
    same = ((a["letters"] == b["letters"]) | (a["stems"] == b["stems"])).to_numpy()
    return {
        "same_letters": (a["letters"] == b["letters"]).to_numpy(),
        "same_stems": same,
        "rest_alike": ~same * (1 - edits / np.maximum(*lengths).clip(1)),
        "one_slip": ~same & (edits == 1) & (np.minimum(*lengths) > 3),
        # A misspelt word is in few tags.
        "rest_known": ~same * np.log(np.asarray(seen)),
        "word_added": ~same & (np.minimum(*lengths) == 0),
        "other_digits": (a["digits"] != b["digits"]).to_numpy(),
        "initials": ((a["initials"] == b["letters"]) | (b["initials"] == a["letters"]))
        .fill_null(False)
        .to_numpy(),
    }


def evidence(collection: Collection) -> pl.DataFrame:
    """A row for each candidate: the numbers of the `tag` and of the one to merge it `into`."""
    say(f"Making vectors of {len(collection.tags):,} tags")
    words, counts = plain(collection.tags["tag"]), collection.tags["documents"].to_numpy()
    forms, subwords, means = _forms(words), subword_vectors(words, 3), document_vectors(collection)
    uses = forms["words"].explode().value_counts()
    tag, into = neighbours.distinct(
        [
            *neighbours.spelled_alike(subwords),
            # Among many tags every trigram is common, and long tags drop out of that index.
            *neighbours.spelled_alike(subword_vectors(words, 5)),
            *neighbours.used_alike(means, np.flatnonzero(counts >= FEWEST_DOCUMENTS)),
            *(neighbours.same_key(forms[key], forms[key]) for key in ("letters", "stems")),
            neighbours.same_key(forms["letters"], forms["initials"]),
        ]
    )
    parts = []
    starts = range(0, max(1, len(tag)), _PAIRS_AT_ONCE)
    for start in track(starts, "Weighing pairs", len(starts)):
        a, b = tag[start : start + _PAIRS_AT_ONCE], into[start : start + _PAIRS_AT_ONCE]
        cosines = {
            "subwords": (subwords[a] * subwords[b]).sum(1),
            "documents": np.vecdot(means[a], means[b]),
        }
        parts.append(
            pl.DataFrame({"tag": a, "into": b} | cosines | _spelling(forms[a], forms[b], uses))
        )
    return pl.concat(parts)
