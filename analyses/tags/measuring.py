"""The proposals against those of simpler methods, on a labelled sample."""

from pathlib import Path

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.stats import binomtest

from seqbench.analyses.tags.collection import Collection
from seqbench.analyses.tags.evidence import FEWEST_DOCUMENTS
from seqbench.analyses.tags.proposals import DECISION, best_first, named
from seqbench.core.progress import track
from seqbench.loaders.splits import hashed_ids

#: Model-labelled pairs of the built-in tags, by their hashes.
LABELS = Path(__file__).with_name("labels.csv")
MOST_TAGS_COMPARED = 30_000
_AT_ONCE, _SAMPLED = 512, 120


def hashed(pairs: pl.DataFrame) -> pl.DataFrame:
    """With `pair`, which is the same whichever tag is kept."""
    names = ("\n".join(sorted(pair)) for pair in pairs["tag", "into"].rows())
    return pairs.with_columns(pair=hashed_ids(names))


def built_in_labels(name: str, use: str) -> pl.DataFrame:
    labels = pl.read_csv(LABELS, schema_overrides={"pair": pl.String})
    return labels.filter(tags=name, use=use).select("pair", pl.col("same") == 1)


def by_edit_distance(tags: pl.Series, rows: range) -> pl.DataFrame:
    """For those rows, the nearest of all earlier tags, whatever their case."""
    texts, parts = tags.str.to_lowercase().to_list(), []
    starts = range(max(1, rows.start), rows.stop, _AT_ONCE)
    for start in track(starts, "Edit distances of all pairs", len(starts)):
        stop = min(start + _AT_ONCE, rows.stop)
        alike = process.cdist(
            texts[start:stop], texts[:stop], scorer=Levenshtein.normalized_similarity
        )
        alike[:, start:] = np.tril(alike[:, start:] + 1, -1) - 1
        parts.append(
            pl.DataFrame(
                {"tag": range(start, stop), "into": alike.argmax(1), "alike": alike.max(1)}
            )
        )
    return pl.concat(parts)


def rival_lists(collection: Collection, pairs: pl.DataFrame, count: int) -> pl.DataFrame:
    """The best `count` proposals of each `method`, with their `rank`."""
    tags, uses = collection.tags
    well_used = pairs.filter(pl.col("tag") < (uses >= FEWEST_DOCUMENTS).sum())
    lists = {
        "subwords and documents": best_first(pairs, "score"),
        "edit distance": best_first(by_edit_distance(tags, range(len(tags))), "alike"),
        "subword cosine alone": best_first(pairs, "subwords"),
        "document cosine alone": best_first(well_used, "documents"),
    }
    tops = (
        rows.head(count).select("tag", "into", method=pl.lit(name)).with_row_index("rank", 1)
        for name, rows in lists.items()
    )
    return hashed(named(collection, pl.concat(tops)))


def blind_sample(lists: pl.DataFrame, count: int) -> pl.DataFrame:
    """The same share of each method's pairs, in an order that does not tell whose they are."""
    drawn = pl.col("pair").str.to_integer(base=16) * count < 16**10 * _SAMPLED
    pairs = lists.filter(drawn).unique("pair").sort(pl.col("pair").str.reverse())
    return pairs.select(pl.lit(None, pl.String).alias(DECISION), "tag", "into")


def judged(lists: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    decided = labels.drop_nulls("same").select("pair", "same").unique("pair", keep="first")
    return lists.join(decided, "pair", "left", maintain_order="left")


def precision(judged: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for (method,), own in judged.group_by("method", maintain_order=True):
        labelled, right = own["same"].count(), int(own["same"].sum())
        estimate: tuple[float | None, ...] = (None, None, None)
        if labelled:
            estimate = (
                right / labelled,
                *binomtest(right, labelled).proportion_ci(method="wilson"),
            )
        rows.append((method, len(own), labelled, right, *estimate))
    header = ["method", "proposals", "labelled", "right", "precision", "low", "high"]
    return pl.DataFrame(rows, header, orient="row")
