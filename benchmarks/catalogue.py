"""The tasks, by name."""

from pathlib import Path

from seqbench.core.paths import user_path
from seqbench.core.plugins import Catalogue, names_in
lazy from seqbench.benchmarks.task import Task
lazy from seqbench.benchmarks.task_file import read_task_file
lazy from seqbench.loaders.dataset import TASK_FILE

KINDS = ("labels", "scores", "ranking", "skips", "lists", "extracts")
_PACKAGE = "seqbench.benchmarks.tasks"
_FAMILIES = (
    *("claims", "debates", "stance", "transfer", "sessions"),
    *("recs", "papers", "news", "gaze", "reading"),
)

TASKS: Catalogue[Task] = Catalogue(
    "task",
    names_in(_PACKAGE, *_FAMILIES)
    | {f"custom/{kind}": f"{_PACKAGE}.custom:{kind.upper()}" for kind in KINDS},
    "seqbench.benchmarks.task:Task",
)
#: On made-up data, and so not listed with the others.
DEMO_TASKS: Catalogue[Task] = Catalogue(
    "task",
    {
        f"demo/{family}": f"{_PACKAGE}.demo:{family.upper()}"
        for family in ("claims", "debates", "sessions", "gaze")
    },
)


def find_task(task: str | Path | Task) -> Task:
    """By name, or by the path of a task file or of its folder."""
    if not isinstance(task, str | Path):
        return task
    for catalogue in (TASKS, DEMO_TASKS):
        if isinstance(task, str) and task in catalogue.own:
            return catalogue[task]
    path = user_path(task)
    if path.suffix.lower() == ".toml":
        return read_task_file(path)
    return read_task_file(path / TASK_FILE) if (path / TASK_FILE).is_file() else TASKS[str(task)]
