"""Enters predictions on a board, whole or not at all."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.provenance import record_of
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, counted, quoted
from seqbench.core.progress import working
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.writes import locked, new_folder, write_text
from seqbench.leaderboard import markdown
from seqbench.leaderboard.credit import Credit
from seqbench.leaderboard.entry import MAX_RUNS, Entry, entries_under, folder_name, write_entry
from seqbench.leaderboard.folder import (
    DEFAULT_BOARD,
    PAGE,
    RESULTS,
    current_page,
    entries_by_task,
    is_made_up,
    reading,
)
from seqbench.leaderboard.private import check_apart, ids_without_gold, is_private, unscored_rows
from seqbench.leaderboard.scorer import Scorer
from seqbench.leaderboard.standings import Standing, is_figure, task_board
lazy from seqbench.benchmarks.task_file import files_of


def _check_page_is_ours(board: Path) -> None:
    text = current_page(board)
    if text and markdown.GENERATED not in text and not entries_under(board / "results"):
        raise InputError(
            f"seqbench did not write {board / PAGE}. Name another folder with --board."
        )


def _records(
    predictions: Sequence[Source], seeds: Sequence[int], cost: Mapping[str, float]
) -> list[dict[str, Any]]:
    """What each run recorded of itself, under what the submitter says."""
    if not 0 < len(predictions) <= MAX_RUNS:
        raise InputError(f"Give the predictions to submit: those of 1 to {MAX_RUNS} runs.")
    if len(seeds) not in (0, len(predictions)):
        raise InputError(
            f"{counted(len(seeds), 'seed')} for {counted(len(predictions), 'run')}: give a seed "
            "for each, or none."
        )
    for key, value in cost.items():
        if not key.strip() or not is_figure(value) or value < 0:
            raise InputError(f"The cost {quoted(key)} needs a name and a number of 0 or more.")
    records = [dict(record_of(source)) for source in predictions]
    for at, record in enumerate(records):
        if seeds:
            record["seed"] = int(seeds[at])
        if cost:
            recorded = record.get("cost")
            record["cost"] = {**(recorded if isinstance(recorded, dict) else {}), **cost}
    return records


def _rows(gold: Gold, source: Source, run: str | None, is_own_file: bool) -> pl.DataFrame:
    ids = gold.table.collect("id")["id"]
    rows = pl.DataFrame([ids, gold.kind.spelled(gold.read(source, run))])
    # A private file's own order may be that of its labels.
    return gold.kind.flat(rows.sort("id") if is_own_file else rows)


def _check_gold_stays_out(
    given: Sequence[Source], gold: Source | None, score: float | None
) -> None:
    """One file can be both, but then its predictions are not its labels."""
    paths = {Path(source).resolve() for source in given if is_path(source)}
    if score == 1 and gold is not None and is_path(gold) and Path(gold).resolve() in paths:
        raise InputError(
            f"{gold} is the gold, and an entry would publish it. Submit a model's predictions."
        )


def _is_behind(scorer: Scorer | None, entries: Sequence[Entry], section: str | None) -> bool:
    if scorer is None or not entries:
        return False
    return markdown.section(task_board(scorer, entries)) != section


def _taken(task: Task, name: str) -> InputError:
    return InputError(
        f"{task.name} already has an entry named {quoted(name)}. Choose another name, or give "
        "--replace."
    )


@working("Entering the predictions")
def submit(
    task: str | Task,
    *predictions: Source,
    name: str,
    board: str | Path = DEFAULT_BOARD,
    authors: str | Sequence[str] = (),
    code: str = "",
    paper: str = "",
    extra_data: str = "",
    command: str = "",
    seeds: Sequence[int] = (),
    cost: Mapping[str, float] | None = None,
    notes: str = "",
    replace: bool = False,
    gold: Source | None = None,
    run: str | None = None,
) -> Standing | None:
    """Checks and stores an entry, and rewrites its task's table. Several seeds make one entry.

    `gold` is the maintainer's private gold, which is not stored. Without it, an entry for a
    private task is stored unscored, and the result is None.
    """
    task, board = find_task(task), Path(board)
    folder = board / "results" / task.name / folder_name(name)
    texts = {"code": code, "paper": paper, "extra_data": extra_data, "command": command}
    credit = Credit.of(texts | {"authors": authors, "notes": notes})
    credit.check()
    for table in files_of(task) if task.hidden_labels and task.file else ():
        check_apart(table, board)
    records = _records(predictions, seeds, cost or {})
    with reading(board):
        _check_page_is_ours(board)
        present = entries_under(folder.parent)
    if gold is not None and present and not is_private(present):
        raise InputError(
            f"{board} ranks {task.name} on its own gold. Name another board with --board."
        )
    if gold is None and (unscored := ids_without_gold(task, present)):
        scorer, (data, ids) = None, unscored
        tables = [unscored_rows(task, source, ids, run) for source in predictions]
    elif gold is None and task.dataset is None:
        raise InputError(
            f"{task.name} has no gold of its own, so it has no leaderboard until you give --gold."
        )
    else:
        scorer = Scorer(task, board, gold)
        data = scorer.data
        tables = [_rows(scorer.gold, source, run, gold is not None) for source in predictions]
    with locked(board, RESULTS):
        by_task = entries_by_task(board)
        others = [entry for entry in by_task.get(task.name, []) if entry.folder != folder]
        # The other tasks' tables are kept as they are, so that their data is not needed.
        page = current_page(board)
        sections = markdown.sections_of(page)
        if any(entry.name == name for entry in others):
            raise _taken(task, name)
        kept = folder.exists() and not replace
        # A killed run may have stored this very entry, and not yet its row.
        if kept and not _is_behind(scorer, by_task.get(task.name, []), sections.get(task.name)):
            raise _taken(task, name)
        made_up = is_made_up(
            task.made_up,
            *(
                markdown.MADE_UP in page if key in sections else own[0].find_task().made_up
                for key, own in by_task.items()
                if key != task.name
            ),
        )
        with new_folder(folder, replace=True) as draft:
            runs = list(zip(tables, records, strict=True))
            entry = write_entry(draft, name, task, data, credit, runs)
            if scorer is None:
                return None
            if kept and not entry.repeats(Entry.open(folder)):
                raise _taken(task, name)
            ranked = task_board(scorer, [*others, entry])
            standing = next(standing for standing in ranked.standings if standing.name == name)
            _check_gold_stays_out(predictions, gold, standing.metrics[task.primary].value)
        sections[task.name] = markdown.section(ranked)
        write_text(board / PAGE, markdown.page(sections, made_up))
    return standing
