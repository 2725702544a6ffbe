"""`analyse pruning`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("task", default="papers/vispub-citations")
@click.argument("models", nargs=-1)
@click.option(
    "--threshold",
    multiple=True,
    type=int,
    help="How many documents an item must be in; may be repeated.  [default: 1, 3, 5, 10]",
)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@common.plot
@common.form
@common.as_json
def command(task: str, models: tuple[str, ...], as_json: bool, form: str, **options: Any) -> None:
    """Show how completing a set depends on pruning rare items.

    Each of MODELS is fitted with and without the title. By default, the paper's models, ease and
    ranker-stack.
    """
    common.show(seqbench.analyse("pruning", task, *models, **options), as_json, form)
