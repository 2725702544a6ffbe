"""The segregation study's picture."""

from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from seqbench.analyses.segregation.channels import NAMED_CHANNELS
from seqbench.analyses.segregation.kinds import NEWS, OPINION
from seqbench.analyses.segregation.measures import ALL, MEASURES
from seqbench.core.figures import FAINT, INK, drawing, panels, shortened

_COLOURS = {ALL: FAINT, NEWS: INK, OPINION: "#d9730d"}


def _measure(axes: Axes, title: str, table: pl.DataFrame) -> None:
    names = [ALL, *NAMED_CHANNELS]
    for shift, (kind, colour) in enumerate(_COLOURS.items(), -1):
        value, low, high = table.filter(kind=kind).select("value", "low", "high").to_numpy().T
        places = np.arange(len(names)) + shift / 6
        axes.vlines(places, low, high, color=colour)
        axes.plot(places, value, "o", color=colour, label=kind, markersize=5)
    axes.set_xticks(range(len(names)), names)
    axes.set(title=f"{title} (95% interval)", xlim=(-0.5, len(names) - 0.5), ylim=0)


def plot_segregation(
    counts: pl.DataFrame, tables: dict[str, pl.DataFrame], name: str, path: Path
) -> None:
    titles = [title for title in MEASURES if title in tables]
    verdict = "" if titles else ": too small to estimate segregation"
    with drawing(path, shortened(name, 60 if titles else 24) + verdict) as figure:
        first, *rest = panels(figure, 1 + len(titles), height=4)
        for kind, below in ((NEWS, 0), (OPINION, counts[NEWS])):
            first.bar(counts["channel"], counts[kind], 0.6, below, color=_COLOURS[kind], label=kind)
        first.set(title="Articles read", ylim=(0, 1.05 * max(1, *(counts[NEWS] + counts[OPINION]))))
        first.yaxis.set_major_formatter("{x:,g}" if counts[NEWS].sum() < 100 else "{x:,.0f}")
        for axes, title in zip(rest, titles, strict=True):
            _measure(axes, title, tables[title])
        keys = (rest or [first])[0].get_legend_handles_labels()
        figure.legend(*keys, frameon=False, ncols=3, loc="outside lower center")
