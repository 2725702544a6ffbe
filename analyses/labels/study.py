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


def study(model: str | Path, *, sets: int = 8, plot: str | Path | None = None) -> Findings:
    """The label embeddings of a saved `multi-task` model, for its first `sets` label sets."""
    if plot:
        check_form(Path(plot))
    loaded, _ = load_model(Path(model), None)
    if not (isinstance(loaded, MultiTask) and loaded.settings.label_embeddings):
        raise InputError(f"{model} is not a multi-task model with label embeddings.")
    learned = loaded.learned
    set_of = np.array(learned["set_of_label"])
    if min(sets, len(learned["sets"])) < 2:
        raise InputError("It takes two label sets or more to compare their labels.")
    shown = set_of < sets
    places, set_of = learned["weights"]["labels.weight"][shown].astype(float), set_of[shown]
    for number in np.unique(set_of):  # a softmax ignores what all of a set's labels share
        places[set_of == number] -= places[set_of == number].mean(0)
    places /= np.linalg.norm(places, axis=1, keepdims=True).clip(1e-9)
    cosines = np.where(set_of[:, None] == set_of, -np.inf, places @ places.T)
    names = pl.DataFrame(
        {"set": pl.Series(learned["sets"])[set_of], "label": learned["labels"][: len(set_of)]}
    )
    nearest = names[cosines.argmax(1)].rename({"set": "nearest's set", "label": "nearest"})
    table = names.hstack(nearest).with_columns(cosine=cosines.max(1))
    title = f"The label space learned with {loaded.context.task.name}"
    if plot:
        _plot(names, places, title, Path(plot))
    note = "Two labels are near if the same texts raise both above the other labels of their sets."
    return Findings({"Each label's nearest in another set": table}, (f"{title}.", note))
