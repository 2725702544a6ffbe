"""A crawl folder into a new version of a dataset, with a task to score on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.task_file import write_task_file
from seqbench.core.errors import InputError, listed
from seqbench.core.progress import say
from seqbench.core.writes import locked, new_folder
from seqbench.loaders.claims import crawled as claims
from seqbench.loaders.debates import crawled as debates
from seqbench.loaders.fingerprint import fingerprint, joint_fingerprint
from seqbench.loaders.loader import Loader, Splits
from seqbench.loaders.store import versions_folder
from seqbench.loaders.writing import write_dataset


@dataclass(frozen=True)
class _Recipe:
    read: Callable[[Path], Splits]
    notes: tuple[str, ...] = ()
    #: The task whose rules the new one follows.
    task: str | None = None
    #: The columns that hold something else than in the original.
    meanings: Mapping[str, str] = field(default_factory=dict)


_UNLEAKED = "Search results from fact-checkers or from after the claim are left out."
_RECIPES = {
    "multifc": _Recipe(claims.read, claims.NOTES, "claims/multifc", claims.MEANINGS),
    "multifc-unleaked": _Recipe(
        claims.read_unleaked, (*claims.NOTES, _UNLEAKED), "claims/multifc-unleaked", claims.MEANINGS
    ),
    "clef2019-checkthat-task1": _Recipe(debates.read_labelled, debates.NOTES, "debates/clef2019"),
    "us-campaign-speeches-2016": _Recipe(debates.read),
}


def _scales(splits: Splits) -> dict[str, Any]:
    rows = pl.concat(splits.values())
    if "site" not in rows:
        return {}
    scales = rows.group_by("site").agg(pl.col("label").unique().sort()).sort("site")
    return {"labels": dict(scales.rows())}


def build_from_crawl(loader: Loader, crawl: Path) -> Path:
    if not (recipe := _RECIPES.get(loader.name)):
        raise InputError(f"{crawl} is a crawl, which builds only {listed(_RECIPES)}.")
    read = recipe.read(crawl)
    splits = {split: rows.select(*loader.features) for split, rows in read.items() if len(rows)}
    fingerprints = {split: fingerprint(rows) for split, rows in splits.items()}
    version = f"{loader.version}+crawl.{joint_fingerprint(fingerprints)[:8]}"
    described = replace(
        loader,
        summary=f"Rows from a crawl, in the schema of {loader.name}. They are not that dataset's.",
        licence="None; the text belongs to the crawled sites.",
        may_redistribute=False,
        citation=f"For the schema: {loader.citation}",
        notes=recipe.notes,
        features={name: recipe.meanings.get(name, text) for name, text in loader.features.items()},
    )
    folder = versions_folder(loader) / version
    with locked(folder.parent), new_folder(folder, replace=True) as draft:
        write_dataset(draft, described, splits, version, fingerprints)
        if empty := [split for split in read if split not in splits]:
            say(f"No rows fell to {listed(empty)}, so there is no task yet. Crawl more.")
        elif recipe.task:
            keys = {"name": f"{recipe.task}-crawl", "base": recipe.task, "notes": recipe.notes}
            write_task_file(draft, **keys, **_scales(splits))
            say("Its folder is also a task: seqbench run FOLDER MODEL -o FILE")
    return folder
