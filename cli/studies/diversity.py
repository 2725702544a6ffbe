"""`analyse diversity`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common, diversifying


@click.command()
@click.argument("task", default="recs/movielens-100k")
@click.argument("rankers", nargs=-1)
@click.option("--method", multiple=True, help="A diversifier; may be repeated.  [default: all]")
@click.option(
    "--strength",
    multiple=True,
    type=float,
    help="From 0 to 1; may be repeated.  [default: 0.1 to 0.9]",
)
@diversifying.towards
@common.split
@common.plot
@common.form
@common.as_json
def command(task: str, rankers: tuple[str, ...], as_json: bool, form: str, **options: Any) -> None:
    """Show what diversity costs in relevance.

    Each of RANKERS is a model's name or a file of lists. By default, seven of seqbench's.
    """
    common.show(seqbench.analyse("diversity", task, *rankers, **options), as_json, form)
