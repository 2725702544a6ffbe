"""The verdicts study's picture."""

from pathlib import Path

import numpy as np
import polars as pl

from seqbench.core.figures import FAINT, INK, drawing, panels, shortened

_COLOURS = {"majority": FAINT, "factcheck": INK, "never refusing": "#8fb8e0"}


def plot_verdicts(
    scores: pl.DataFrame, bands: dict[str, pl.DataFrame], model: str, path: Path
) -> None:
    with drawing(path, f"The verdict step, with {shortened(model, 50)}") as figure:
        *bars, curve = panels(figure, 3, height=4.5)
        for axes, measure in zip(bars, ("accuracy", "macro_f1"), strict=True):
            for at, (method, colour) in enumerate(_COLOURS.items()):
                places = np.arange(len(bands)) + (at - 1) / 4
                values = scores.filter(method=method)[measure]
                axes.barh(places, values, 0.23, color=colour, label=method)
            axes.set_yticks(range(len(bands)), list(bands))
            axes.set(xlabel=measure, xlim=(0, 1))
            axes.invert_yaxis()
        bars[-1].legend(frameon=False, loc="upper right")
        curve.plot([0.5, 1], [0.5, 1], color=FAINT, linestyle=":")
        for name, rows in bands.items():
            (line,) = curve.plot(rows["confidence"], rows["right"], label=name, linewidth=1)
            sizes = 400 * rows["len"] / max(1, rows["len"].sum())
            curve.scatter(rows["confidence"], rows["right"], sizes, color=line.get_color())
        curve.set(
            xlabel="Confidence (area: share of verdicts)", ylabel="Share right", ylim=(0, 1.05)
        )
        curve.legend(frameon=False, loc="lower right")
