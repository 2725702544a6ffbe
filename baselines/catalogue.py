"""The models, by name."""

from typing import Any

from seqbench.core.plugins import Catalogue, names_in
lazy from seqbench.baselines.model import Model

_FAMILIES = (
    *("reference", "claims", "debates", "stance", "transfer", "explanations"),
    *("sessions", "next_session", "recs", "cold_start", "item_sets", "next_item"),
    *("news", "gaze", "reading"),
)

MODELS: Catalogue[type[Model[Any]]] = Catalogue(
    "model", names_in("seqbench.baselines", *_FAMILIES), "seqbench.baselines.model:Model"
)
