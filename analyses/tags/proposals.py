"""From evidence to the table that an editor decides on."""

import polars as pl

from seqbench.analyses.tags.collection import Collection

#: A logistic regression on the `fit` rows of labels.csv. `python -m bench.tags --fit` repeats it.
WEIGHTS = {
    "subwords": 5.7,
    "documents": 1.5,
    "same_letters": 1.1,
    "same_stems": 4.2,
    "rest_alike": 2.6,
    "one_slip": 0.7,
    "rest_known": -0.2,
    "word_added": -0.4,
    "other_digits": -1.6,
    "initials": 5.0,
}
BIAS = -6.7
#: What makes a pair worth a look by its documents alone.
_SYNONYM_COSINE, _SYNONYM_DOCUMENTS = 0.5, 5
DECISION = "decision"


def scored(evidence: pl.DataFrame) -> pl.DataFrame:
    odds = pl.sum_horizontal(pl.col(name) * weight for name, weight in WEIGHTS.items()) + BIAS
    return evidence.with_columns(score=(1 / (1 + (-odds).exp())).cast(pl.Float64).round(4))


def best_first(pairs: pl.DataFrame, by: str) -> pl.DataFrame:
    """Each tag's best pair. A tie goes to the more used tags."""
    ranked = pairs.sort(-pl.col(by).round(4), "into", "tag")
    return ranked.unique("tag", keep="first", maintain_order=True)


def _used_alike(collection: Collection, pairs: pl.DataFrame) -> pl.DataFrame:
    """Pairs of well used tags whose documents are closer to each other's than to any third's."""
    well_used = pl.col("tag") < (collection.tags["documents"] >= _SYNONYM_DOCUMENTS).sum()
    close = pairs.filter(well_used, ~pl.col("other_digits"), pl.col("documents") >= _SYNONYM_COSINE)
    nearest = close.unpivot(["tag", "into"], index="documents").group_by("value").max()
    closest = (
        pl.col(side).replace_strict(nearest["value"], nearest["documents"], default=None)
        for side in ("tag", "into")
    )
    return close.filter(pl.col("documents") >= pl.max_horizontal(closest))


def named(collection: Collection, pairs: pl.DataFrame) -> pl.DataFrame:
    """With the tags in place of their numbers."""
    tags, counts = collection.tags
    return pairs.with_columns(
        tag=tags[pairs["tag"]],
        into=tags[pairs["into"]],
        tag_uses=counts[pairs["tag"]],
        into_uses=counts[pairs["into"]],
    )


def proposals(collection: Collection, pairs: pl.DataFrame, least: float) -> pl.DataFrame:
    """The pairs that score `least` or more, and then those that only their documents suggest."""
    is_sure = pl.col("score") >= least
    chosen = pl.concat([pairs.filter(is_sure), _used_alike(collection, pairs)])
    reason = pl.coalesce(
        pl.when(holds).then(pl.lit(name))
        for name, holds in {
            "documents": ~is_sure,
            "case or punctuation": pl.col("same_letters"),
            "endings or word order": pl.col("same_stems"),
            "initials": pl.col("initials"),
            "spelling": pl.lit(True),
        }.items()
    )
    return named(collection, best_first(chosen, "score")).select(
        pl.lit(None, pl.String).alias(DECISION),
        *("tag", "into", "score", reason.alias("reason"), "tag_uses", "into_uses"),
        subword_cosine=pl.col("subwords").cast(pl.Float64).round(3),
        document_cosine=pl.col("documents").cast(pl.Float64).round(3),
    )
