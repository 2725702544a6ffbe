"""What there is: tasks, datasets and models."""

from dataclasses import asdict
from typing import Any

from seqbench.benchmarks.catalogue import TASKS, find_task
from seqbench.core.progress import working
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.store import cached
lazy from seqbench.baselines.catalogue import MODELS


def tasks(name: str | None = None) -> list[dict[str, Any]]:
    """All tasks, or the one that is named."""
    return [
        {
            "name": task.name,
            "kind": task.kind.name,
            "primary": task.primary,
            "summary": task.summary,
            "metrics": list(task.kind.metrics),
            "predictions": task.kind.prediction_layout.required,
            "data": task.data if task.dataset else None,
            "splits": list(task.splits) if task.dataset else [],
            "cross_validated": task.cross_validated,
            "inputs": list(task.inputs),
            "unit": task.unit,
            "slices": list(task.slices),
            "notes": list(task.notes),
            "reported": [asdict(figure) for figure in task.reported],
        }
        for task in ([find_task(name)] if name else dict(TASKS.items()).values())
    ]


def datasets() -> list[dict[str, Any]]:
    return [
        {
            "name": loader.name,
            "version": loader.version,
            "summary": loader.summary,
            "licence": loader.licence,
            "may_redistribute": loader.may_redistribute,
            "folder": str(built.folder) if (built := cached(loader)) else None,
        }
        for _, loader in DATASETS.items()
    ]


@working("Listing the models")
def models(task: str | None = None) -> list[dict[str, Any]]:
    """All models, or those that fit a task, with their default settings."""
    wanted = None if task is None else find_task(task)
    return [
        {
            "name": name,
            "summary": (model.__doc__ or "").strip().partition("\n")[0],
            "kinds": list(model.kinds),
            "extra": model.extra,
            "settings": asdict(model.settings_type()),
        }
        for name, model in MODELS.items()
        if wanted is None or model.fits(wanted)
    ]
