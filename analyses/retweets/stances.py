"""The stance of each retweet, and what it says about edges and camps."""

import math
from pathlib import Path

import polars as pl

from seqbench.analyses.retweets.reading import AGAINST, FAVOR, NONE, STANCES
from seqbench.benchmarks.statistics.student import critical_t
from seqbench.core.errors import InputError, counted, listed, quoted
from seqbench.core.progress import say
lazy from seqbench.baselines.prediction import predict

MIXED = "MIXED"
_FEWEST_AUTHORS = 10
_LEAN = pl.col("stance").replace_strict({FAVOR: 1, AGAINST: -1, NONE: 0}, return_dtype=pl.Int64)


def _towards(retweets: pl.DataFrame, target: str | None) -> tuple[pl.DataFrame, str | None]:
    """Stances towards different things do not add up, so those towards others are dropped."""
    own = pl.col("target").str.to_lowercase()
    targets = retweets.filter(own.is_first_distinct())["target"].drop_nulls().sort()
    if target is None and len(targets) > 1:
        raise InputError(f"The tweets are about {listed(targets)}. Pick one with --target.")
    if target is None:
        return retweets, targets[0] if len(targets) else None
    if len(targets) and target.lower() not in targets.str.to_lowercase():
        raise InputError(f"No tweet has the target {quoted(target)}. They have {listed(targets)}.")
    is_about = (own == target.lower()).fill_null(True)
    return retweets.with_columns(pl.when(is_about).then(pl.col("stance", "text"))), target


def with_stances(
    retweets: pl.DataFrame, model: str | Path | None, target: str | None
) -> tuple[pl.DataFrame, str]:
    """The model fills in what the stance column leaves blank. With a note on where each is from."""
    if model is None and retweets["stance"].is_null().all():
        if retweets["text"].is_null().all():
            return retweets, "There is no text, so the edges have no stance."
        return retweets, "To label the edges, add a stance column or give --stance-model."
    retweets, target = _towards(retweets, target)
    note = f"The table gives the stance of {counted(retweets['stance'].count(), 'row')}."
    if model is None:
        return retweets, note
    if retweets["text"].is_null().all():
        raise InputError("--stance-model needs the tweets, in a column named 'text'.")
    if target is None:
        raise InputError('Say what the stance is towards, as in --target "Hillary Clinton".')
    texts = retweets.filter(pl.col("stance").is_null())["text"].drop_nulls().unique().sort()
    if texts.is_empty():
        return retweets, note
    say(f"Judging the stance of {counted(len(texts), 'tweet')}")
    labels = predict(model, texts.to_frame().with_columns(target=pl.lit(target))).to_series(1)
    if not set(labels) <= set(STANCES):
        raise InputError(
            f"{model} answers {listed(labels.unique().sort(), 4)}. --stance-model takes a model "
            f"saved from a task whose labels are {listed(STANCES)}, such as stance/semeval2016-a."
        )
    judged = pl.col("text").replace_strict(texts, labels, default=None)
    note = f"{note} " if retweets["stance"].count() else ""
    return retweets.with_columns(pl.col("stance").fill_null(judged)), (
        f"{note}A model estimated the stance of {counted(len(texts), 'distinct tweet')} towards "
        f"{quoted(target)}. Its errors narrow the gap, most on a target that it never saw."
    )


def edges_of(retweets: pl.DataFrame) -> pl.DataFrame:
    """A row for each retweeter and author. Its stance is the side that more of its tweets take."""
    lean = (_LEAN * pl.col("count")).sum()
    stance = pl.coalesce(
        pl.when(lean > 0).then(pl.lit(FAVOR)),
        pl.when(lean < 0).then(pl.lit(AGAINST)),
        pl.when((pl.col("stance") != NONE).any()).then(pl.lit(MIXED)),
        pl.when(pl.col("stance").is_not_null().any()).then(pl.lit(NONE)),
    )
    edges = retweets.group_by("retweeter", "author").agg(retweets=pl.sum("count"), stance=stance)
    return edges.sort("retweeter", "author")


def stance_by_camp(edges: pl.DataFrame) -> pl.DataFrame:
    labelled = edges.drop_nulls(["stance", "retweeter_camp"])
    shares = ((pl.col("stance") == name).mean().alias(name) for name in (*STANCES, MIXED))
    by_camp = labelled.group_by(camp="retweeter_camp").agg(pl.len().alias("edges"), *shares)
    return by_camp.sort("camp")


def stance_gap(edges: pl.DataFrame) -> tuple[float | None, float | None, float | None]:
    """Camp 1's mean stance less camp 2's, with an interval.

    Retweets of one author repeat the same tweets, so the author is the unit.
    """
    camp, lean = pl.col("retweeter_camp"), pl.col("lean")
    rows = edges.filter(camp <= 2, pl.col("stance").is_not_null())
    rows = rows.with_columns(pl.col("stance").replace(MIXED, NONE)).with_columns(lean=_LEAN)
    if rows["retweeter_camp"].n_unique() < 2:
        return None, None, None
    weight = (3 - 2 * camp) / pl.len().over(camp)
    gap = rows.select((weight * lean).sum()).item()
    rows = rows.with_columns(part=weight * (lean - lean.mean().over(camp)))
    parts = rows.group_by("author").agg(pl.sum("part"))["part"]
    # A few authors often have most retweets, and then they are all that the error rests on.
    sizes = rows.group_by("author").agg(size=pl.col("part").len())["size"].cast(float)
    authors = float(sizes.sum()) ** 2 / float((sizes**2).sum())
    if authors < _FEWEST_AUTHORS:
        return gap, None, None
    reach = critical_t(authors - 2) * math.sqrt(float((parts**2).sum()) * authors / (authors - 2))
    return gap, max(-2, gap - reach), min(2, gap + reach)
