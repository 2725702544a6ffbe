"""`seqbench analyse pruning`: the sweep of Galke et al. 2018."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import polars as pl

from seqbench.baselines.recs.ablations import checked, gold_of, variants
from seqbench.baselines.rounds import Round
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.protocols import protocol_of
from seqbench.benchmarks.statistics.estimate import score
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed
from seqbench.core.findings import Findings
from seqbench.core.progress import track
from seqbench.loaders.loader import Splits
from seqbench.loaders.recs.histories import items_in
from seqbench.loaders.recs.sets import set_splits
lazy from seqbench.analyses.pruning.picture import plot_pruning
lazy from seqbench.core.figures import check_form

THRESHOLDS = (1, 3, 5, 10)
_USUAL = (
    *("co-occurrence", "svd", "title-network", "autoencoder", "adversarial-autoencoder"),
    *("ease", "ranker-stack"),
)
_SPLITS, _FEWEST_DOCUMENTS = ("train", "dev", "test"), 10


def pruned(task: Task, threshold: int) -> Splits:
    """The task's documents without their rare items, each hiding one anew. At 1, as they are."""
    own = {split: task.scan(split).collect() for split in (*_SPLITS, "items")}
    if threshold == 1:
        return own
    whole = pl.concat_list("item", items_in(pl.col("history")))
    return set_splits({s: own[s].with_columns(whole) for s in _SPLITS}, own["items"], threshold)


def study(
    task: str | Task = "papers/vispub-citations",
    *models: str,
    threshold: Sequence[int] = (),
    seed: int = 0,
    plot: str | Path | None = None,
) -> Findings:
    """MRR against the number of documents that an item must be in, with and without the title."""
    task, thresholds = find_task(task), sorted(set(threshold or THRESHOLDS))
    if protocol_of(task) != "sets" or task.side_table("items") is None:
        raise InputError(f"{task.name} has no sets of items. Try papers/vispub-citations.")
    if thresholds[0] < 1:
        raise InputError("A threshold is a number of documents, from 1 up.")
    if plot:
        check_form(Path(plot))
    each, versions = (
        variants(task, models, _USUAL, "title"),
        {t: pruned(task, t) for t in thresholds},
    )
    thin = [t for t, s in versions.items() if min(len(s[n]) for n in _SPLITS) < _FEWEST_DOCUMENTS]
    if thin == thresholds:
        raise InputError(f"Every threshold leaves a split under {_FEWEST_DOCUMENTS} documents.")
    versions = {least: splits for least, splits in versions.items() if least not in thin}
    jobs, found = [(least, variant) for least in versions for variant in each], []
    for least, variant in track(jobs, "Fitting models", len(jobs)):
        train, dev, test = (versions[least][s].select("id", *task.inputs, "item") for s in _SPLITS)
        round_, gold = (
            Round(f"threshold {least}", [train.clone], dev, [test.drop("item").clone]),
            gold_of(task, test),
        )
        mrr = gold[0].measure(checked(gold, variant.lists(task, round_, seed))).estimates["mrr"]
        about = {"threshold": least, "model": variant.name, "title": variant.word}
        found.append(about | asdict(score(mrr)))
    scores = pl.DataFrame(found).rename({"value": "mrr"})
    sizes = pl.DataFrame(
        {"threshold": t} | {n: len(rows) for n, rows in s.items()} for t, s in versions.items()
    )
    if plot:
        plot_pruning(scores, task.name + " (made up)" * task.made_up, Path(plot))
    notes = [
        f"{task.name}, test. low and high are MRR's 95% interval."
        + " The data is made up." * task.made_up,
        "A higher threshold is an easier task, with fewer items. Compare models within one.",
    ]
    notes += [f"Too few documents are left at {listed(map(str, thin))}."] * bool(thin)
    return Findings({"What is left": sizes, "MRR by threshold": scores}, tuple(notes))
