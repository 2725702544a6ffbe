"""The triggers study's picture."""

from pathlib import Path

import numpy as np
import polars as pl

from seqbench.core.figures import FAINT, INK, drawing, panels, shortened

_BARS = {
    "accuracy": (INK, "the model is right"),
    "label_held": (FAINT, "the label held, by the judge"),
    "fooled": ("#c0392b", "it held, and the model is wrong"),
}


def plot_triggers(methods: pl.DataFrame, triggers: pl.DataFrame, model: str, path: Path) -> None:
    with drawing(path, f"Triggers against {shortened(model, 50)}") as figure:
        bars, points = panels(figure, 2)
        for at, (measure, (colour, meaning)) in enumerate(_BARS.items()):
            places = np.arange(len(methods)) + (at - 1) / 4
            bars.barh(places, methods[measure], 0.23, color=colour, label=meaning)
        bars.set_yticks(range(len(methods)), methods["method"])
        bars.set(xlim=(0, 1), xlabel="Share of claims")
        bars.invert_yaxis()
        for rows, marker in zip(triggers.partition_by("method"), "+xosD", strict=False):
            points.plot(rows["label_held"], rows["drop"], marker, label=rows["method"][0])
            for word, *place in rows.filter(pl.col("drop") > 0.05)[
                "trigger", "label_held", "drop"
            ].rows():
                points.annotate(word, tuple(place), (5, 3), textcoords="offset points", size=8)
        points.set(xlim=(-0.03, 1.03), xlabel="Share whose label held", ylabel="Drop in accuracy")
        for axes in (bars, points):
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=2, frameon=False)
