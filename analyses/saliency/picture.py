"""The saliency study's picture: a panel for each property, and one text's weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from seqbench.benchmarks.arrays import Floats
from seqbench.core.figures import drawing, panels, shortened

_TITLES = {
    "agreement": "Agreement with human rationales",
    "confidence": "Confidence indication",
    "faithfulness": "Faithfulness",
    "rationale": "Rationale consistency",
    "dataset": "Dataset consistency",
}
_WORDS_SHOWN = 12


@dataclass(frozen=True)
class Example:
    title: str
    words: list[str]
    rows: dict[str, Floats]

    @classmethod
    def among(cls, sample: pl.DataFrame, weights: Mapping[str, Floats], network: str) -> Example:
        """The first text that is marked in part and nearest to a good length, right or wrong."""
        marks = pl.col("marked").list
        unfit = (~marks.any() | marks.all(), (marks.len().cast(int) - _WORDS_SHOWN).abs())
        text = sample.with_row_index().sort(unfit, maintain_order=True).row(0, named=True)
        words = text["words"][: 2 * _WORDS_SHOWN]
        rows = {name: found[text["index"], : len(words)] for name, found in weights.items()}
        if any(text["marked"]):
            rows["human rationale"] = np.array(text["marked"][: len(words)], float)
        return cls(f"One text, for “{shortened(text['label'], 14)}” ({network})", words, rows)

    def draw(self, axes: Axes) -> None:
        scaled = [row / (np.abs(row).max() or 1) for row in self.rows.values()]
        axes.imshow(scaled, "RdBu", vmin=-1, vmax=1, aspect="auto")
        words = [shortened(word, 14) for word in self.words]
        axes.set_xticks(range(len(words)), words, rotation=45, ha="right")
        axes.set_yticks(range(len(self.rows)), list(self.rows))
        axes.set(title=self.title, xlabel="Blue is above zero, and red below")


def plot_saliency(
    rows: pl.DataFrame, properties: Mapping[str, bool], example: Example, title: str, path: Path
) -> None:
    with drawing(path, title) as figure:
        *dots, last = panels(figure, len(properties) + 1, height=4)
        for axes, (name, more) in zip(dots, properties.items(), strict=True):
            for part, marker in zip(rows.partition_by("network"), "osD", strict=False):
                places = range(len(part))
                (line,) = axes.plot(part[name], places, marker, label=part["network"][0], alpha=0.8)
                if (control := part[name][-1]) is not None:
                    axes.axvline(control, color=line.get_color(), linestyle=":", linewidth=1)
            axes.set_yticks(places, part["explainer"])
            axes.set(title=_TITLES[name], xlabel=f"{'Higher' if more else 'Lower'} is better")
            axes.set_ylim(len(places) - 0.5, -0.5)
            axes.grid(axis="y", alpha=0.3)
        figure.legend(*dots[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
        example.draw(last)
