"""The tasks, by name."""

from seqbench.core.plugins import Catalogue
lazy from seqbench.benchmarks.task import Task


def _catalogue(targets: dict[str, str]) -> Catalogue[Task]:
    return Catalogue("task", {n: f"seqbench.benchmarks.tasks.{t}" for n, t in targets.items()})


TASKS = _catalogue(
    {
        "claims/multifc": "multifc:TASK",
        "claims/multifc-unleaked": "multifc:UNLEAKED",
        "debates/clef2019": "clef2019:TASK",
        "debates/clef2018": "clef2018:TASK",
        "debates/cw-uspd-2016": "cw_uspd:TASK",
        "debates/claimbuster": "claimbuster:TASK",
        "sessions/mssd-100k": "mssd_100k:TASK",
        "gaze/fakenewsperception": "fakenewsperception:TASK",
        "custom/labels": "custom:LABELS",
        "custom/scores": "custom:SCORES",
        "custom/ranking": "custom:RANKING",
        "custom/skips": "custom:SKIPS",
    }
)
#: On made-up data, and so not listed with the others.
DEMO_TASKS = _catalogue(
    {
        f"demo/{family}": f"demo:{family.upper()}"
        for family in ("claims", "debates", "sessions", "gaze")
    }
)


def find_task(task: str | Task) -> Task:
    if not isinstance(task, str):
        return task
    return (DEMO_TASKS if task in DEMO_TASKS.own else TASKS)[task]
