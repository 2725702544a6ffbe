"""`seqbench analyse diversity`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.diversifiers.methods import METHODS
from seqbench.baselines.diversifiers.reranking import Diversifier
from seqbench.baselines.running import run
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.diversity.tastes import Tastes, Towards
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.item_lists import Matrix
from seqbench.benchmarks.kinds.diverse_lists import LENGTH, DiverseLists
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.statistics.estimate import score
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, counted
from seqbench.core.extras import missing_for
from seqbench.core.findings import Findings
from seqbench.core.progress import track
lazy from seqbench.analyses.diversity.picture import plot_trade_offs
lazy from seqbench.core.figures import check_form

STRENGTHS, _LENGTHS, _STRENGTH_BY_LENGTH = (0.1, 0.3, 0.5, 0.7, 0.9), (5, 10, 20, 50), 0.5
_MOST_RANKERS = 12
_MEASURES = (
    *("popularity", "taste_distance", "binomial_diversity", "intra_list_distance"),
    "catalogue_coverage",
)
_USUAL = (
    *("popularity", "item-knn", "implicit-mf", "cosine-ranker", "feed-forward-ranker"),
    *("attention-ranker", "reinforce-ranker"),
)


def _default_rankers(task: Task) -> list[str]:
    models = {name: MODELS[name] for name in _USUAL}
    return [name for name, m in models.items() if m.fits(task) and not missing_for(m.extra)]


def _measured(kind: DiverseLists, lists: Matrix, length: int) -> dict[str, float | None]:
    ndcg = score(Lists.measure(kind, lists).estimates[f"ndcg@{length}"])
    diversity = kind.diversity(lists, length)
    found = {"ndcg": ndcg.value, "low": ndcg.low, "high": ndcg.high}
    return found | {name: diversity[name].value for name in _MEASURES}


def _trade_offs(
    kind: DiverseLists, tastes: Tastes, lists: Matrix, diversifiers: Sequence[Diversifier]
) -> list[dict[str, Any]]:
    """The lists as they are at each length, and after each diversifier."""
    rows: list[dict[str, Any]] = [
        {"method": "none", "strength": 0.0, "length": length, **_measured(kind, lists, length)}
        for length in _LENGTHS
    ]
    for each in track(diversifiers, "Diversifying", len(diversifiers)):
        setting = {"method": each.method, "strength": each.strength, "length": each.length}
        rows.append(setting | _measured(kind, each(lists, tastes), each.length))
    return rows


def study(
    task: str | Task = "recs/movielens-100k",
    *rankers: str | Path,
    method: str | Sequence[str] = (),
    strength: Sequence[float] = (),
    towards: Towards = "niche",
    split: str | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """Relevance against diversity. A ranker is a model's name or a file of its lists."""
    task, strengths = find_task(task), sorted(set(map(float, strength or STRENGTHS)))
    methods = [method] if isinstance(method, str) else list(dict.fromkeys(method or METHODS))
    settings = [(s, LENGTH) for s in strengths] + [(_STRENGTH_BY_LENGTH, n) for n in _LENGTHS]
    diversifiers = [Diversifier(m, *s, towards) for m in methods for s in dict.fromkeys(settings)]
    if plot:
        check_form(Path(plot))
    gold = Gold(task, split)
    if not isinstance(kind := gold.kind, DiverseLists) or kind.tastes is None:
        raise InputError(f"{task.name} has no genres and histories. Try recs/movielens-100k.")
    names = list(dict.fromkeys(map(str, rankers))) or _default_rankers(task)
    if len(names) > _MOST_RANKERS:
        raise InputError(f"The study takes {_MOST_RANKERS} rankers at most.")
    # Files first, so that a slip in one shows before any model is fitted.
    lists = {name: gold.read(name) for name in names if name not in MODELS.names()}
    lists |= {name: gold.read(run(task, name, split=split)) for name in names if name not in lists}
    rows = pl.DataFrame(
        {"ranker": name, **row}
        for name in names
        for row in _trade_offs(kind, kind.tastes, lists[name], diversifiers)
    )
    is_plain = pl.col("method") == "none"
    by_strength = rows.filter(is_plain | pl.col("strength").is_in(strengths), length=LENGTH)
    by_length = rows.filter(is_plain | (pl.col("strength") == _STRENGTH_BY_LENGTH))
    as_listed = pl.col("ranker", "method").rle_id()
    by_strength = by_strength.drop("length").sort(as_listed, "strength")
    by_length = by_length.drop("strength").sort(as_listed, "length")
    if plot:
        title = f"{task.name}, {gold.split}" + " (made up)" * task.made_up
        plot_trade_offs(by_strength, by_length, towards, title, Path(plot))
    notes = (
        f"{task.name}, {gold.split}: {counted(gold.rows, 'user')}. low and high are nDCG's 95% "
        f"interval.{' The data is made up.' * task.made_up}",
        f"By strength, lists are {LENGTH} long. By length, the strength is {_STRENGTH_BY_LENGTH}, "
        "and every measure is cut at that length. To choose a setting, use --split dev.",
    )
    return Findings({"By strength": by_strength, "By length": by_length}, notes)
