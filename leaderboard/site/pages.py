"""Writes the site. Every link is relative and every file is local, so it also works from disk."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from seqbench.benchmarks.reports import limit_of_test
from seqbench.core.errors import InputError, counted
from seqbench.core.render import one_line
from seqbench.core.writes import write_text
from seqbench.leaderboard import markdown
from seqbench.leaderboard.credit import web_address
from seqbench.leaderboard.entry import MAX_NAME_LENGTH, folder_name
from seqbench.leaderboard.scorer import MOST_SLICES
from seqbench.leaderboard.site import charts
from seqbench.leaderboard.standings import Standing, TaskBoard

#: Near the top of each of our files. No file without it is ever replaced or removed.
MARK = "Written by seqbench leaderboard"
_HERE = Path(__file__).parent


def _entry_page(name: str) -> str:
    # The name of a bundled entry may have been lengthened past the limit.
    return f"entries/{folder_name(name[-MAX_NAME_LENGTH:])}.html"


def _commands(standing: Standing) -> list[str]:
    given = [standing.command] if standing.command else [r.get("command") for r in standing.runs]
    return "\n".join(dict.fromkeys(map(str, filter(None, given)))).splitlines()


def _comparison(board: TaskBoard, standing: Standing) -> str:
    task = board.task.file.name if board.task.file else board.task.name
    end_of_options = ["--"] * standing.name.startswith("-")
    return shlex.join(["seqbench", "compare", task, "mine.csv", *end_of_options, standing.name])


def _as_text(value: object) -> object:
    return one_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        behind=markdown.behind,
        best_of_slices=charts.best_of_slices,
        commands=_commands,
        comparison=_comparison,
        cost_charts=charts.cost_charts,
        costs_of=charts.costs_of,
        counted=counted,
        entry_page=_entry_page,
        figure=markdown.figure,
        limit_of_test=limit_of_test,
        mark=MARK,
        most_slices=MOST_SLICES,
        primary_axis=charts.primary_axis,
        private=markdown.PRIVATE,
        score_axis=charts.score_axis,
        task_page=lambda board: f"tasks/{quote(board.task.name)}/index.html",
        web_address=web_address,
    )
    return environment


def _files(boards: Sequence[TaskBoard]) -> Iterator[tuple[str, str]]:
    def page(path: str, template: str, **values: object) -> tuple[str, str]:
        values |= {"root": "../" * path.count("/"), "made_up": boards[0].task.made_up}
        return path, _templates().get_template(template).render(values)

    yield page("index.html", "overview.html", boards=boards)
    for asset in ("style.css", "tables.js"):
        yield asset, f"/* {MARK} */\n" + (_HERE / "static" / asset).read_text("utf-8")
    for board in boards:
        folder = f"tasks/{board.task.name}"
        yield page(f"{folder}/index.html", "task.html", board=board)
        for standing in board.standings:
            path = f"{folder}/{_entry_page(standing.name)}"
            yield page(path, "entry.html", board=board, standing=standing)


def _is_ours(file: Path) -> bool:
    with file.open("rb") as stream:
        return MARK.encode() in stream.read(200)


def write_site(boards: Sequence[TaskBoard], folder: Path) -> None:
    """Pages of entries that are gone are removed. Other files, such as a CNAME, are kept."""
    files = {folder / path: text for path, text in _files(boards)}
    if theirs := next((file for file in files if file.exists() and not _is_ours(file)), None):
        raise InputError(f"seqbench did not write {theirs}. Name another folder with --html.")
    # From the entries up, so that no page links to one that is not yet there.
    for file, text in reversed(files.items()):
        if not file.exists() or file.read_bytes() != text.encode():
            write_text(file, text)
    (folder / ".nojekyll").touch()
    for file in set(folder.glob("tasks/**/*.html")) - files.keys():
        with suppress(FileNotFoundError):  # another run was first
            if _is_ours(file):
                file.unlink()
