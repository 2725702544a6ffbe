"""The tags study's picture."""

from pathlib import Path

import numpy as np
import polars as pl

from seqbench.core.figures import drawing, panels

_MOST_POINTS, _FEWEST_LABELS = 3000, 10


def plot_tags(proposed: pl.DataFrame, judged: pl.DataFrame | None, title: str, path: Path) -> None:
    with drawing(path, title) as figure:
        left, *right = panels(figure, 1 + (judged is not None))
        shown = proposed.gather_every(len(proposed) // _MOST_POINTS + 1)
        for (reason,), rows in shown.group_by("reason", maintain_order=True):
            x, y = rows["subword_cosine", "document_cosine"]
            left.scatter(x, y, s=9, alpha=0.6, label=reason)
        left.set(xlabel="Cosine of subwords", ylabel="Cosine of documents", title="Proposed merges")
        if len(shown):
            left.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3, frameon=False)
        if judged is None:
            return
        for (method,), rows in judged.drop_nulls("same").group_by("method", maintain_order=True):
            so_far = rows["same"].cum_sum().to_numpy() / np.arange(1, len(rows) + 1)
            first = min(_FEWEST_LABELS, len(rows)) - 1
            right[0].plot(rows["rank"][first:], so_far[first:], ".-", markersize=3, label=method)
        right[0].set(xlabel="Proposals read", ylabel="Share right", ylim=(-0.02, 1.02), xlim=0)
        right[0].set(title="On the labelled sample")
        right[0].legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2, frameon=False)
