"""The cold-start study's picture: a row of panels for each target domain."""

from pathlib import Path

import polars as pl

from seqbench.benchmarks.kinds.fan_lists import COVERAGE, DISTANCE
from seqbench.core.figures import drawing, shortened

_MOST_DOMAINS = 6


def plot_cold_start(by_size: pl.DataFrame, by_band: pl.DataFrame, title: str, path: Path) -> None:
    domains = by_size["domain"].unique(maintain_order=True).head(_MOST_DOMAINS)
    colours = {
        name: f"C{at}" for at, name in enumerate(by_size["model"].unique(maintain_order=True))
    }
    with drawing(path, f"{title}. Dashed lines are without the source domain.") as figure:
        figure.set_size_inches(18, 1 + 3.4 * len(domains))
        grid = figure.subplots(len(domains), 5, squeeze=False)
        for domain, row in zip(domains, grid, strict=True):
            row[0].set_title(f"Into {shortened(domain)}", loc="left", fontweight="bold")
            curves = by_size.filter(domain=domain).partition_by("model", "source")
            for axes, measure in zip(row, ("mrr", DISTANCE, COVERAGE), strict=False):
                for curve in curves:
                    name, is_without = curve["model"][0], curve["source"][0] == "without"
                    style, label = ("--", None) if is_without else ("-", shortened(name))
                    axes.plot(curve["known"], curve[measure], style, c=colours[name], label=label)
                axes.set(xlabel="known items", ylabel=measure)
            for axes, by in zip(row[3:], ("source_size", "source_diversity"), strict=True):
                for curve in by_band.filter(domain=domain, by=by).partition_by("model"):
                    axes.plot(curve["band"], curve["mrr"], "o-", c=colours[curve["model"][0]], ms=4)
                axes.set(xlabel=by.replace("_", " "), ylabel="mrr with no known items")
        handles, labels = grid[0, 0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)
