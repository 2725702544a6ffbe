"""`seqbench analyse labels`."""

from pathlib import Path

import numpy as np
import polars as pl

from seqbench.baselines.saving import load_model
from seqbench.baselines.transfer.multi_task import MultiTask
from seqbench.benchmarks.arrays import Floats
from seqbench.core.errors import InputError
from seqbench.core.findings import Findings
lazy from seqbench.core.figures import check_form, drawing, panels, shortened

_LEAST_ROWS = 20


def _plot(table: pl.DataFrame, places: Floats, title: str, path: Path) -> None:
    across = places @ np.linalg.svd(places, full_matrices=False).Vh[:2].T
    with drawing(path, title) as figure:
        (axes,) = panels(figure, 1)
        figure.set_size_inches(11, 8)
        for name in table["set"].unique(maintain_order=True):
            dots = axes.scatter(*across[table["set"] == name].T, label=shortened(name))
            for (label,), place in zip(
                table.filter(set=name).select("label").rows(),
                across[table["set"] == name],
                strict=True,
            ):
                colour = dots.get_facecolor()[0]
                axes.annotate(
                    shortened(label), place, (4, 3), textcoords="offset points", color=colour
                )
        axes.set(xlabel="First principal component", ylabel="Second principal component")
        figure.legend(loc="outside right center")


def study(model: str | Path, *, sets: int = 7, plot: str | Path | None = None) -> Findings:
    """The label embeddings of a saved `multi-task` model, for its largest label sets."""
    if plot:
        check_form(Path(plot))
    loaded, _ = load_model(Path(model), None)
    if not (isinstance(loaded, MultiTask) and loaded.settings.label_embeddings):
        raise InputError(f"{model} is not a multi-task model with label embeddings.")
    learned = loaded.learned
    set_of, counts = np.array(learned["set_of_label"]), learned["rows"]
    sizes = np.bincount(set_of, counts)
    largest = [0, *(1 + np.argsort(-sizes[1:], kind="stable"))][:sets]
    shown = np.flatnonzero(np.isin(set_of, largest) & (counts >= _LEAST_ROWS))
    if len(np.unique(set_of := set_of[shown])) < 2:
        raise InputError(f"It takes two sets whose labels have {_LEAST_ROWS} training rows.")
    # Scaled by how texts spread in the space, a cosine is the correlation of two labels' scores.
    spread, axes = np.linalg.eigh(learned["spread"])
    places = learned["weights"]["labels.weight"][shown] @ axes * np.sqrt(spread.clip(0))
    for number in np.unique(set_of):  # a softmax ignores what all of a set's labels share
        places[set_of == number] -= places[set_of == number].mean(0)
    places /= np.linalg.norm(places, axis=1, keepdims=True).clip(1e-9)
    cosines = np.where(set_of[:, None] == set_of, -np.inf, places @ places.T)
    names = pl.DataFrame(
        {"set": pl.Series(learned["sets"])[set_of], "label": pl.Series(learned["labels"])[shown]}
    )
    nearest = names[cosines.argmax(1)].rename({"set": "nearest's set", "label": "nearest"})
    table = names.hstack(nearest).with_columns(correlation=cosines.max(1))
    title = f"The label space learned with {loaded.context.task.name}"
    if plot:
        _plot(names, places, title, Path(plot))
    note = (
        "Two labels are near if the same texts raise both above the other labels of their sets. "
        f"Labels with under {_LEAST_ROWS} training rows are left out."
    )
    return Findings({"Each label's nearest in another set": table}, (f"{title}.", note))
