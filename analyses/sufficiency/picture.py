"""The sufficiency study's picture."""

from pathlib import Path

import polars as pl

from seqbench.core.figures import FAINT, INK, drawing, panels, shortened

_MOST_ROWS = 15


def plot_sufficiency(removed: pl.DataFrame, paired: pl.DataFrame, model: str, path: Path) -> None:
    views = (
        (removed, "noticed", "kept", "What was removed"),
        (paired, "accuracy", "three_way", "With the full evidence"),
    )
    meanings = {
        "noticed": "too little is left, and it says so",
        "kept": "enough is left, and it is right",
        "accuracy": "right, between two labels",
        "three_way": "right, when it may say “not enough”",
    }
    with drawing(path, shortened(model, 60)) as figure:
        for axes, (table, main, other, title) in zip(panels(figure, 2), views, strict=True):
            rows = table.head(_MOST_ROWS).with_columns(
                pl.col(main, other, "low", "high").cast(float)
            )
            places = range(len(rows))
            axes.hlines(places, rows["low"], rows["high"], color=INK)
            axes.plot(rows[main], places, "o", color=INK, label=f"{meanings[main]} (95% interval)")
            axes.plot(rows[other], places, "x", color=FAINT, label=meanings[other], clip_on=False)
            axes.set_yticks(places, map(shortened, rows[:, 0]))
            axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), title=title)
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.07), frameon=False)
