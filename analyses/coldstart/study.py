"""`seqbench analyse coldstart`: the whole grid of Fernández-Tobías et al. 2016."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.recs.ablations import Variant, checked, gold_of, variants
from seqbench.baselines.rounds import fold_round
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.item_lists import Matrix
from seqbench.benchmarks.kinds.fan_lists import COVERAGE, DISTANCE
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.protocols import protocol_of
from seqbench.benchmarks.statistics.estimate import score
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError, counted
from seqbench.core.findings import Findings
from seqbench.core.progress import track
from seqbench.loaders.recs.cold_start import (
    MOST_KNOWN,
    asking,
    directions,
    whole_profile,
    with_source_bands,
)
lazy from seqbench.analyses.coldstart.picture import plot_cold_start
lazy from seqbench.core.figures import check_form

_USUAL = (
    *("popularity", "jaccard-user-knn", "jaccard-item-knn", "implicit-mf"),
    *("heterec", "pathrank", "ranker-stack"),
)
_TITLES = {"mrr": "MRR", DISTANCE: "Diversity", COVERAGE: "Coverage"}
_BANDS = ("source_size", "source_diversity")


def questions(task: Task) -> pl.DataFrame:
    """Every user of the task, in each direction that they have likes for, at every size."""
    users = task.scan("test").select("id", FOLD, profile=whole_profile()).collect()
    rows = with_source_bands(directions(users), users["profile"]).drop("profile")
    sizes = [asking(rows, pl.lit(known)) for known in range(MOST_KNOWN + 1)]
    return pl.concat(sizes).drop("wanted").sort(FOLD, "domain", "known", "id")


def _lists(task: Task, variant: Variant, rows: pl.DataFrame, seed: int) -> pl.Series:
    """One size of one direction at a time, since the others give its answers away."""
    found = []
    for (fold,), own in rows.group_by(FOLD, maintain_order=True):
        parts = [part.drop(task.answers).clone for part in own.partition_by("domain", "known")]
        found.append(variant.lists(task, replace(fold_round(task, fold), test=parts), seed))
    return pl.concat(found)


def _cells(kind: Lists, lists: Matrix, rows: pl.DataFrame, *by: str) -> Iterator[dict[str, Any]]:
    for cell in rows.group_by(by).agg("row").drop_nulls().sort(by).iter_rows(named=True):
        own = pl.Series(cell.pop("row")).to_numpy()
        estimates = kind.subset(own).measure(lists[own]).estimates
        mrr, others = (
            score(estimates["mrr"]),
            {key: estimates[key].value for key in (DISTANCE, COVERAGE)},
        )
        yield (
            cell | {"users": len(own), "mrr": mrr.value, "low": mrr.low, "high": mrr.high} | others
        )


def study(
    task: str | Task = "recs/douban-cold-start",
    *models: str,
    seed: int = 0,
    plot: str | Path | None = None,
) -> Findings:
    """Accuracy, diversity and coverage by known items, with and without the source domain."""
    task = find_task(task)
    if protocol_of(task) != "cold-start" or "spare" not in task.taught:
        raise InputError(f"{task.name} is no cold-start task. Try recs/douban-cold-start.")
    if plot:
        check_form(Path(plot))
    each, rows = variants(task, models, _USUAL, "source"), questions(task).with_row_index("row")
    gold, sized, banded = gold_of(task, rows), [], []
    for variant in track(each, "Fitting models", len(each)):
        lists = checked(gold, _lists(task, variant, rows, seed))
        about = {"model": variant.name, "source": variant.word}
        sized += [about | cell for cell in _cells(gold[0], lists, rows, "domain", "known")]
        for name in _BANDS * (variant.reads is not False):
            unknown = rows.filter(known=0).rename({name: "band"})
            cells = _cells(gold[0], lists, unknown, "domain", "band")
            banded += [{"by": name, "model": variant.name} | cell for cell in cells]
    by_size = pl.DataFrame(sized, infer_schema_length=None).sort("domain", maintain_order=True)
    by_band = pl.DataFrame(banded, infer_schema_length=None).sort(
        "by", "domain", maintain_order=True
    )
    if plot:
        plot_cold_start(by_size, by_band, task.name + " (made up)" * task.made_up, Path(plot))
    index = ["domain", "model", "source"]
    tables = {
        f"{title} by known items": by_size.pivot("known", index=index, values=key)
        for key, title in _TITLES.items()
    }
    users = by_size.unique("domain", maintain_order=True).select("domain", "users").rows()
    each_domain = "; ".join(f"{domain}, {counted(count, 'user')}" for domain, count in users)
    reach = by_size.select(((pl.col("high") - pl.col("low")) / 2).median()).item() or 0
    notes = (
        f"{task.name}, by target domain: {each_domain}. "
        f"A cell's 95% interval for MRR reaches about {reach:.3f} to either side."
        + " The data is made up."
        * task.made_up,
        f"Diversity is {DISTANCE} and coverage is {COVERAGE}. A model that knows nothing of a "
        "user lists the most popular items.",
    )
    return Findings(tables | {"With no known items, by the source profile": by_band}, notes)
