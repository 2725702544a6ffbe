"""A board is a folder with `results/` and the `LEADERBOARD.md` that is computed from it."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from seqbench.core.errors import InputError
from seqbench.core.writes import locked
from seqbench.leaderboard.entry import Entry, entries_under

DEFAULT_BOARD = "leaderboard"
PAGE, RESULTS = "LEADERBOARD.md", "results"


def reading(board: Path) -> AbstractContextManager[None]:
    """Keeps writers out, but makes no board where there is none."""
    return locked(board, RESULTS) if (board / RESULTS).is_dir() else nullcontext()


def current_page(board: Path) -> str:
    return (board / PAGE).read_text("utf-8-sig", "replace") if (board / PAGE).exists() else ""


def entries_by_task(board: Path) -> dict[str, list[Entry]]:
    grouped: dict[str, list[Entry]] = {}
    for entry in entries_under(board / RESULTS):
        grouped.setdefault(entry.task, []).append(entry)
    return grouped


def is_made_up(*of_tasks: bool) -> bool:
    if len(set(of_tasks)) > 1:
        raise InputError("Made-up and real data never share a board. Name another with --board.")
    return any(of_tasks)
