"""Rebuilds or checks a whole board."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import zip_longest
from pathlib import Path

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import CheckFailedError, InputError, listed, quoted
from seqbench.core.progress import track, working
from seqbench.core.render import FORMATS
from seqbench.core.tables.reader import Source
from seqbench.core.writes import write_text
from seqbench.leaderboard import exports, markdown
from seqbench.leaderboard.bundled import with_bundled
from seqbench.leaderboard.entry import Entry
from seqbench.leaderboard.folder import (
    DEFAULT_BOARD,
    PAGE,
    current_page,
    entries_by_task,
    is_made_up,
    reading,
)
from seqbench.leaderboard.private import is_private
from seqbench.leaderboard.scorer import Scorer
from seqbench.leaderboard.standings import Standing, TaskBoard, task_board
lazy from seqbench.leaderboard.site.pages import write_site


class Leaderboard(dict[str, list[Standing]]):
    """Each task's entries, best first."""

    def __init__(self, boards: Sequence[TaskBoard]) -> None:
        super().__init__({board.task.name: board.standings for board in boards})
        self.boards = boards
        self.sections = {board.task.name: markdown.section(board) for board in boards}

    def table(self, form: str = "markdown") -> str:
        """As `markdown`, `text`, `csv` or `latex`."""
        if form not in FORMATS:
            raise InputError(f"There is no table form {quoted(form)}: {listed(FORMATS)}.")
        if form == "markdown":
            return markdown.page(self.sections, self.boards[0].task.made_up).rstrip("\n")
        if form == "csv":
            return exports.csv_table(self.boards)
        return "\n\n".join(exports.short_table(board, form) for board in self.boards)


def _chosen(
    board: Path, tasks: Sequence[str | Task], with_baselines: bool
) -> tuple[dict[str, Task], dict[str, list[Entry]]]:
    entries = entries_by_task(board)
    given = {task.name: task for task in (find_task(t) for t in tasks if t not in list(entries))}
    names = [*given, *(task for task in tasks if isinstance(task, str) and task in entries)]
    chosen = {name: entries.get(name, []) for name in markdown.in_order(names or entries)}
    if with_baselines:
        chosen = {n: own if is_private(own) else with_bundled(n, own) for n, own in chosen.items()}
    if (empty := [name for name, own in chosen.items() if not own]) or not chosen:
        raise InputError(
            f"{board} has no entries{f' for {listed(empty)}' if empty else ''}. Add one with: "
            "seqbench submit TASK FILE --name NAME"
        )
    return {name: given.get(name) or own[0].find_task() for name, own in chosen.items()}, chosen


def _private_gold(
    entries: Mapping[str, Sequence[Entry]], gold: str | Path | Mapping[str, Source] | None
) -> Mapping[str, Source]:
    private = [name for name, own in entries.items() if is_private(own)]
    if isinstance(gold, str | Path):
        if len(private) != 1:
            raise InputError(
                f"This board has {len(private)} tasks with private gold. Give --gold TASK=PATH "
                "for each, and for no other."
            )
        return {private[0]: gold}
    if unknown := [name for name in gold or {} if name not in private]:
        raise InputError(f"--gold is for the board's private tasks, and not for {listed(unknown)}.")
    if lacking := [name for name in private if name not in (gold or {})]:
        raise InputError(
            f"The gold of {listed(lacking)} is private, so only the board's maintainer can score "
            "or check it: give --gold TASK=PATH. To leave it out, name the others with --task."
        )
    return gold or {}


def _check_page(board: Path, wanted: str) -> None:
    lines = zip_longest(current_page(board).split("\n"), wanted.split("\n"))
    for number, (found, due) in enumerate(lines, 1):
        if found != due:
            found, due = (quoted(" ".join((line or "").split()), 160) for line in (found, due))
            raise CheckFailedError(
                f"{board / PAGE} is not what its entries give. Line {number} is\n  {found}\n"
                f"and should be\n  {due}\n"
                f"Write it again: seqbench leaderboard --board {shlex.quote(str(board))}"
            )


@working("Ranking the entries")
def build_leaderboard(
    board: str | Path = DEFAULT_BOARD,
    *,
    check: bool = False,
    html: str | Path | None = None,
    with_baselines: bool = False,
    tasks: str | Sequence[str | Task] = (),
    gold: str | Path | Mapping[str, Source] | None = None,
) -> Leaderboard:
    """Ranks every entry and rewrites `LEADERBOARD.md`, or only the tables of `tasks`.

    With `check`, all is rescored, the board is not written to, and a page that differs raises
    `CheckFailedError`. `with_baselines` ranks seqbench's own entries too, and leaves the page as
    it is. `html` is a folder for the site. `gold` gives each private task's gold.
    """
    board, tasks = Path(board), [tasks] if isinstance(tasks, str) else tasks
    if html and Path(html).is_file():
        raise InputError(f"{html} is a file. Name a folder for the site.")
    if check and with_baselines:
        raise InputError("The page holds no bundled entries, so --check cannot go with them.")
    with nullcontext() if check else reading(board):
        chosen, entries = _chosen(board, tasks, with_baselines)
        made_up = is_made_up(*(task.made_up for task in chosen.values()))
        private = _private_gold(entries, gold)
        result = Leaderboard(
            [
                task_board(Scorer(task, board, private.get(name), check), entries[name], bool(html))
                for name, task in track(chosen.items(), "Scoring tasks", len(chosen))
            ]
        )
        kept = markdown.sections_of(current_page(board)) if tasks else {}
        page = markdown.page(kept | result.sections, made_up)
        if check:
            _check_page(board, page)
        elif not with_baselines and page != current_page(board):
            write_text(board / PAGE, page)
    if html:
        write_site(result.boards, Path(html))
    return result
