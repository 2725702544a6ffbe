"""`submit`, `leaderboard`, `reproduce` and `demo`."""

from typing import Any
lazy import shlex
lazy from dataclasses import asdict
lazy from pathlib import Path

import click

import seqbench
from seqbench.cli import common
lazy from seqbench.benchmarks.reports import with_interval
lazy from seqbench.core.progress import say
lazy from seqbench.leaderboard.folder import PAGE

board_option = click.option("--board", default="leaderboard", metavar="DIR", show_default=True)


def _costs(_context: click.Context, _option: click.Parameter, given: list[str]) -> dict[str, float]:
    try:
        return {key.strip(): float(value) for key, value in (text.split("=") for text in given)}
    except ValueError:
        raise click.BadParameter("write KEY=NUMBER, such as gpu_hours=3.5") from None


def _gold(
    _context: click.Context, _option: click.Parameter, given: list[str]
) -> str | dict[str, str]:
    if len(given) == 1 and ("=" not in given[0] or Path(given[0]).exists()):
        return given[0]
    if not all("=" in text for text in given):
        raise click.BadParameter("write TASK=PATH for each")
    return dict(text.split("=", 1) for text in given)


@click.command()
@click.argument("task")
@click.argument("predictions", nargs=-1, required=True)
@click.option("--name", required=True, help="The entry's name on the board.")
@board_option
@click.option("--author", "--authors", "authors", multiple=True, help="May be repeated.")
@click.option("--code", default="", metavar="URL", help="Where its code is.")
@click.option("--paper", default="", metavar="URL", help="Where it is described.")
@click.option("--extra-data", default="", help="Data or pretrained models beyond the task's own.")
@click.option("--command", default="", help="What reproduces it. Shown, and never run.")
@click.option("--seed", "seeds", type=int, multiple=True, help="One for each file, in order.")
@click.option(
    "--cost", multiple=True, metavar="KEY=NUMBER", callback=_costs, help="Such as gpu_hours=3.5."
)
@click.option("--notes", default="", help="A line to show beside it.")
@click.option("--replace", is_flag=True, help="Replace an entry of this name.")
@click.option("--gold", metavar="PATH", help="For a maintainer: private gold, which is not stored.")
@common.run
def submit(task: str, predictions: tuple[str, ...], board: str, **options: Any) -> None:
    """Enter predictions on a leaderboard. Give several files for several seeds."""
    standing = seqbench.submit(task, *predictions, board=board, **options)
    if standing is None:
        click.echo(f"{options['name']}: stored in {board}, for its maintainer to score.")
        return
    metric, score = next(iter(standing.metrics.items()))
    click.echo(
        f"{standing.name}: {metric} {with_interval(score)}, "
        f"rank {standing.rank} in {Path(board, PAGE)}"
    )
    for flag in standing.flags:
        say(f"Flagged: {flag}")


@click.command()
@board_option
@click.option("--check", is_flag=True, help="Rescore all; exit 1 if the page is not what results.")
@click.option("--html", metavar="DIR", help="Also write the board as a static site.")
@click.option("--with-baselines", is_flag=True, help="Show seqbench's own entries among yours.")
@click.option("--task", "tasks", multiple=True, help="Only this task. May be repeated.")
@click.option(
    "--gold", multiple=True, metavar="[TASK=]PATH", callback=_gold, help="A task's private gold."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "text", "csv", "latex"]),
    help="How to print the tables.  [default: markdown]",
)
@common.as_json
def leaderboard(board: str, as_json: bool, form: str | None, **options: Any) -> None:
    """Rank every entry, rewrite LEADERBOARD.md and print it."""
    ranked = seqbench.build_leaderboard(board, **options)
    done = []
    if options["check"]:
        scope = f" for {', '.join(ranked)}" if options["tasks"] else ""
        done.append(f"{Path(board, PAGE)} is up to date{scope}.")
        for task, standings in ranked.items():
            for standing in standings:
                for flag in standing.flags:
                    say(f"Flagged in {task}: {standing.name}: {flag}")
    if options["html"]:
        done.append(f"The site is {Path(options['html'], 'index.html')}.")
    if as_json:
        common.print_json({task: list(map(asdict, entries)) for task, entries in ranked.items()})
    else:
        click.echo("\n".join(done) if done and not form else ranked.table(form or "markdown"))


@click.command()
@click.argument("task")
@click.argument("name")
@board_option
@click.option("--all-seeds", is_flag=True, help="Repeat each of its runs, not only the first.")
@common.form
@common.as_json
def reproduce(task: str, name: str, as_json: bool, form: str, **options: Any) -> None:
    """Run an entry's recorded command again; exit 1 if the score differs."""
    common.show(seqbench.reproduce(task, name, **options), as_json, form)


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
