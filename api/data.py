"""Datasets by name."""

from pathlib import Path

lazy import datasets

from seqbench.core.crawls import is_crawl
from seqbench.core.paths import user_path
from seqbench.core.progress import working
from seqbench.core.writes import check_unused, copy_to_new
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.store import build, obtain
lazy from seqbench.crawled import build_from_crawl


@working("Building the dataset")
def build_dataset(
    name: str,
    source: str | Path | None = None,
    *,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Path:
    """Builds a dataset in the cache, and returns a folder that `datasets.load_dataset` opens.

    Raw files come from `source`, else from `$SEQBENCH_MIRROR`, else from the pinned URLs. A
    crawl folder as `source` gives a new version, whose folder is also a task. With `out`, the
    folder is a copy in a new place. `scheduler` is the address of a Dask cluster.
    """
    check_unused(out)
    raw = None if source is None else user_path(source)
    if raw and is_crawl(raw):
        folder = build_from_crawl(DATASETS[name], raw)
    else:
        folder = build(DATASETS[name], raw, scheduler).folder
    return copy_to_new(folder, out)


@working("Loading the dataset")
def load_dataset(name: str) -> datasets.DatasetDict:
    """A whole dataset, with labels and hidden columns. `inputs` gives what a model may see."""
    return obtain(DATASETS[name]).load()
