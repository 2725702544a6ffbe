"""`submit`, `leaderboard` and `demo`."""

from typing import Any
lazy import shlex
lazy from dataclasses import asdict
lazy from pathlib import Path

import click

import seqbench
from seqbench.cli import common
lazy from seqbench.benchmarks.reports import with_interval
lazy from seqbench.leaderboard.board import PAGE

_board = click.option("--board", default="leaderboard", metavar="DIR", show_default=True)


@click.command()
@click.argument("task")
@click.argument("predictions", nargs=-1, required=True)
@click.option("--name", required=True, help="The entry's name on the board.")
@_board
@click.option("--notes", default="", help="A line to show beside it.")
@click.option("--replace", is_flag=True, help="Replace an entry of this name.")
@common.run
def submit(task: str, predictions: tuple[str, ...], board: str, **options: Any) -> None:
    """Enter predictions on a leaderboard. Give several files for several seeds."""
    standing = seqbench.submit(task, *predictions, board=board, **options)
    metric, score = next(iter(standing.metrics.items()))
    click.echo(
        f"{standing.name}: {metric} {with_interval(score)}, "
        f"rank {standing.rank} in {Path(board, PAGE)}"
    )


@click.command()
@_board
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the page is out of date.")
@common.as_json
def leaderboard(board: str, check: bool, as_json: bool) -> None:
    """Rescore every entry and rewrite LEADERBOARD.md."""
    ranked = seqbench.build_leaderboard(board, check=check)
    if as_json:
        common.print_json({task: list(map(asdict, entries)) for task, entries in ranked.items()})
    elif check:
        click.echo(f"{Path(board, PAGE)} is up to date.")
    else:
        click.echo(Path(board, PAGE).read_text(encoding="utf-8"), nl=False)


@click.command()
@click.option("--out", default="seqbench-demo", metavar="DIR", show_default=True)
def demo(out: str) -> None:
    """Take made-up data from raw files to a leaderboard, with no network."""
    page = seqbench.demo(out)
    svm, majority, gold, board = (
        shlex.quote(str(Path(out, name)))
        for name in (
            "predictions/claims-tfidf-svm.csv",
            "predictions/claims-majority.csv",
            "claims-gold.csv",
            "leaderboard",
        )
    )
    click.echo(
        f"{page.read_text(encoding='utf-8')}\n"
        f"That board, on made-up data, is {page}. Try next:\n\n"
        f"  seqbench evaluate custom/labels {svm} --gold {gold} --per-label\n"
        f"  seqbench compare demo/claims {svm} {majority}\n"
        f"  seqbench submit demo/claims {svm} --name mine --board {board}\n"
        "  seqbench tasks"
    )
