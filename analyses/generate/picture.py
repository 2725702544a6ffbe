"""The generate study's picture."""

from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.ticker import LogLocator

from seqbench.analyses.generate.perplexity import TUNED, UNTUNED
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.core.figures import FAINT, INK, drawing, panels, shortened


def plot_perplexity(
    table: pl.DataFrame, losses: dict[str, Floats], tokens: Ints, title: str, path: Path
) -> None:
    with drawing(path, shortened(title, 110)) as figure:
        left, right = panels(figure, 2, height=4.5)
        names = table["model"].str.replace("another ", "another\n")
        left.bar(names, table["perplexity"], 0.5, color=[FAINT, INK, FAINT])
        left.vlines(names, table["low"], table["high"], color="black")
        left.set(ylabel="Held-out perplexity (95% interval)")
        before, after = (np.exp(losses[name] / tokens) for name in (UNTUNED, TUNED))
        ends = 0.8 * min(*before, *after), 1.25 * max(*before, *after)
        right.loglog(ends, ends, color=FAINT, label="no change")
        right.plot(before, after, "o", color=INK, alpha=0.5, markersize=4, label="an article")
        right.set(xlabel="Untuned perplexity", ylabel="Tuned perplexity", xlim=ends, ylim=ends)
        for axis in (right.xaxis, right.yaxis):
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter("{x:,g}")
            axis.set_minor_formatter("")
        right.legend(frameon=False)
