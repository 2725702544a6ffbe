"""The pruning study's picture."""

from pathlib import Path

import polars as pl

from seqbench.core.figures import drawing, panels, shortened


def plot_pruning(scores: pl.DataFrame, title: str, path: Path) -> None:
    colours = {
        name: f"C{at}" for at, name in enumerate(scores["model"].unique(maintain_order=True))
    }
    with drawing(path, title) as figure:
        both = panels(figure, 2)
        both[1].sharey(both[0])
        for axes, own, other in zip(both, ("with", "without"), ("without", "with"), strict=True):
            for curve in scores.filter(pl.col("title") != other).partition_by("model"):
                name, x = curve["model"][0], curve["threshold"]
                axes.plot(x, curve["mrr"], "o-", c=colours[name], ms=4, label=shortened(name))
                axes.fill_between(x, curve["low"], curve["high"], color=colours[name], alpha=0.08)
            axes.set(title=f"{own.capitalize()} the title", xlabel="documents an item must be in")
            axes.set(ylabel="mrr", xticks=scores["threshold"].unique())
        handles, labels = both[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=4, frameon=False)
