"""Pictures of an evaluation and of a comparison."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from seqbench.benchmarks.comparison import Comparison
from seqbench.benchmarks.evaluation import Evaluation
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.kinds.kind import Predicted
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.kinds.lists import DEPTHS, Lists
from seqbench.benchmarks.kinds.scores import Scored
from seqbench.benchmarks.kinds.skips import Skips
from seqbench.benchmarks.metrics.ranking import CUTOFFS, Ranked
from seqbench.benchmarks.reports import with_interval
from seqbench.benchmarks.statistics.estimate import Score, score
from seqbench.benchmarks.statistics.paired import ALPHA
from seqbench.core.figures import FAINT, INK, drawing, panels, shortened

_MOST_LABELS, _MOST_GROUPS, _MOST_SLICES, _MOST_POINTS = 20, 4, 60, 2_000


def _intervals(
    axes: Axes, names: Sequence[str], scores: Sequence[Score], inked: Sequence[bool] = ()
) -> None:
    for at, one in enumerate(scores):
        colour = INK if not inked or inked[at] else FAINT
        if one.low is not None and one.high is not None:
            axes.hlines(at, one.low, one.high, colour)
        if one.value is not None:
            axes.plot(one.value, at, "o", color=colour)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)


def line_with_band(axes: Axes, places: Sequence[int], scores: Sequence[Score]) -> None:
    value, low, high = np.array([(s.value, s.low, s.high) for s in scores], float).T
    axes.fill_between(places, low, high, color=INK, alpha=0.2, linewidth=0)
    axes.plot(places, value, "o-", color=INK)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)


def _confusion(axes: Axes, kind: Labels, predicted: Predicted, group: int | None) -> None:
    rows = slice(None) if group is None else kind.groups == group
    gold, guess = kind.gold[rows], predicted[rows]
    mentions = np.bincount(np.concatenate([gold, guess]))
    shown = np.sort(
        np.argsort(-mentions, kind="stable")[: min(_MOST_LABELS, np.count_nonzero(mentions))]
    )
    names = [shortened(kind.labels.names[label], 22) for label in shown]
    names += ["(others)"] * bool(np.count_nonzero(mentions) > len(shown))
    place = np.full(len(mentions), len(shown))
    place[shown] = np.arange(len(shown))
    cells = np.bincount(place[gold] * len(names) + place[guess], minlength=len(names) ** 2)
    counts = cells.reshape(len(names), -1)
    shares = counts / counts.sum(1, keepdims=True).clip(1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    size = min(10, 440 / len(names) / max(3, len(str(counts.max()))))
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(
            column, row, str(counts[row, column]), ha="center", va="center", color=colour, size=size
        )
    axes.set_xticks(
        range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", size=8
    )
    axes.set_yticks(range(len(names)), names, size=8)
    title = "Confusion matrix" if group is None else shortened(kind.group_names[group])
    axes.set(xlabel="predicted", ylabel="gold", title=f"{title} (shaded by share of row)")


def _confusion_groups(kind: Labels) -> list[int | None]:
    """Where groups have their own labels, one matrix would be unreadable: take the largest."""
    if kind.rules.labels.keys() <= {""}:
        return [None]
    return list(np.argsort(-np.bincount(kind.groups), kind="stable")[:_MOST_GROUPS].tolist())


def _curves(roc: Axes, precision_recall: Axes, kind: Scored, predicted: Predicted) -> None:
    ranked = Ranked(kind.positive, predicted)
    ends = np.append(ranked.starts[1:], len(predicted))
    ends = ends[np.unique(np.linspace(0, len(ends) - 1, _MOST_POINTS).round().astype(int))]
    found, positives = ranked.seen[ends], int(ranked.seen[-1])
    recall = np.append(0, found / max(1, positives))
    roc.plot([0, 1], [0, 1], ":", color=FAINT)
    roc.plot(np.append(0, (ends - found) / max(1, len(predicted) - positives)), recall, color=INK)
    roc.set(xlabel="false-positive rate", ylabel="true-positive rate", title="ROC, all rows pooled")
    precision_recall.axhline(positives / len(predicted), linestyle=":", color=FAINT)
    precision_recall.step(recall, np.append(found[0] / ends[0], found / ends), color=INK)
    precision_recall.set(xlabel="recall", ylabel="precision", ylim=(0, 1.02))
    precision_recall.set_title("Precision and recall, all rows pooled")


def plot_evaluation(gold: Gold, predicted: Predicted, result: Evaluation, path: Path) -> None:
    kind, primary = gold.kind, gold.task.primary
    slices = [part for part in result.slices if primary in part.metrics]
    largest = sorted(slices, key=lambda part: -part.rows)[:_MOST_SLICES]
    slices = [part for part in slices if part in largest]
    height, extra = max(5.0, 0.2 * len(slices)), bool(slices)
    title = f"{result.task}: {primary} {with_interval(result.metrics[primary], 3) or 'undefined'}"
    with drawing(path, title) as figure:
        if isinstance(kind, Labels):
            groups = _confusion_groups(kind)
            drawn = panels(figure, len(groups) + extra, height)
            for axes, group in zip(drawn, groups, strict=False):
                _confusion(axes, kind, predicted, group)
        elif isinstance(kind, Scored):
            cutoffs = [cutoff for cutoff in CUTOFFS if f"p@{cutoff}" in result.metrics]
            drawn = panels(figure, 2 + bool(cutoffs) + extra, height)
            _curves(drawn[0], drawn[1], kind, predicted)
            if cutoffs:
                line_with_band(
                    drawn[2], cutoffs, [result.metrics[f"p@{cutoff}"] for cutoff in cutoffs]
                )
                drawn[2].set(xlabel="k", ylabel="precision", title="Precision at k, with 95% band")
        elif isinstance(kind, Lists):
            drawn = panels(figure, 2 + extra, height)
            for axes, name in zip(drawn, ("ndcg", "recall"), strict=False):
                line_with_band(axes, DEPTHS, [result.metrics[f"{name}@{k}"] for k in DEPTHS])
                axes.set(xlabel="k", ylabel=name, title=f"{name} at k, with 95% band")
        elif isinstance(kind, Skips):
            drawn = panels(figure, 1 + extra, height)
            accuracies = list(map(score, kind.by_position(predicted)))
            line_with_band(drawn[0], range(1, len(accuracies) + 1), accuracies)
            drawn[0].set(xlabel="position in the second half", ylabel="accuracy")
            drawn[0].set_title("Accuracy by position, with 95% band")
        else:
            drawn = panels(figure, 1 + extra, height)
            _intervals(drawn[0], list(result.metrics), list(result.metrics.values()))
            drawn[0].set_title("Each metric, with its 95% interval")
        if slices:
            names = [f"{shortened(part.name)} ({part.rows:,})" for part in slices]
            _intervals(drawn[-1], names, [part.metrics[primary] for part in slices])
            drawn[-1].set(xlabel=primary, title=f"By {shortened(result.by or '')} (rows)")


def plot_comparison(result: Comparison, path: Path) -> None:
    with drawing(path, f"{result.task}: {result.metric}, with 95% intervals") as figure:
        figure.set_size_inches(9, 2.6 + 0.4 * (len(result.systems) + len(result.pairs)))
        systems, pairs = figure.subplots(2, height_ratios=[len(result.systems), len(result.pairs)])
        _intervals(systems, list(map(shortened, result.systems)), list(result.systems.values()))
        systems.set_xlabel(result.metric)
        _intervals(
            pairs,
            [f"{shortened(pair.a)} less {shortened(pair.b)}" for pair in result.pairs],
            [Score(pair.difference, pair.low, pair.high) for pair in result.pairs],
            inked=[pair.p_adjusted <= ALPHA for pair in result.pairs],
        )
        pairs.axvline(0, color="black", linewidth=0.8)
        pairs.set_xlabel(f"paired difference; blue where p ≤ {ALPHA} after Holm's adjustment")
