"""`analyse coldstart`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("task", default="recs/douban-cold-start")
@click.argument("models", nargs=-1)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@common.plot
@common.form
@common.as_json
def command(task: str, models: tuple[str, ...], as_json: bool, form: str, **options: Any) -> None:
    """Show what another domain is worth for a new user.

    Each of MODELS is fitted with and without the source domain, and asked about every user in
    each direction with 0 to 10 known items. By default, the paper's models and ranker-stack.
    """
    common.show(seqbench.analyse("coldstart", task, *models, **options), as_json, form)
