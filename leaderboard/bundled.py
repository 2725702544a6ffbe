"""The entries that ship with seqbench, and entries by name."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.paths import user_path
from seqbench.core.writes import settle
from seqbench.leaderboard.entry import DESCRIPTION, Entry, entries_under, folder_name

# An editable install links to the clone's files.
RESULTS = Path(__file__).resolve().parent / "results"


def with_bundled(task: str, own: Sequence[Entry]) -> list[Entry]:
    """Adds those that are not there already. A board's own entry keeps its name."""
    digests = {entry.name: entry.digest for entry in own}
    return [*own] + [
        replace(entry, name=entry.name + " (bundled)" * (entry.name in digests), bundled=True)
        for entry in entries_under(RESULTS / task)
        if entry.task == task and digests.get(entry.name) != entry.digest
    ]


def find_entry(task: Task, name: str, board: Path) -> Entry | None:
    """By its folder or its name. None for a folder that holds no entry."""
    path = user_path(name)
    if (path / DESCRIPTION).is_file():
        return Entry.open(path)
    with suppress(InputError):  # a path may be too long for a name
        settle(board / "results" / task.name / folder_name(name))
    entries = with_bundled(task.name, entries_under(board / "results" / task.name))
    by_name = {entry.name: entry for entry in entries}
    if by_name and name not in by_name and not path.exists():
        raise InputError(
            f"There is no file {quoted(name, 200)}, and {task.name} has no entry of that name. "
            f"Its entries are {listed(by_name, 30)}."
        )
    return by_name.get(name)
