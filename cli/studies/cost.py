"""`analyse cost`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("task")
@click.option("--board", metavar="DIR", default="leaderboard", show_default=True)
@click.option("--with-baselines", is_flag=True, help="Show seqbench's own entries among yours.")
@click.option("--cost", metavar="KEY", help="The cost to judge by.  [default: FLOPs, and time]")
@common.plot
@common.form
@common.as_json
def command(task: str, as_json: bool, form: str, **options: Any) -> None:
    """Set the scores of a board's entries against the costs that they report."""
    common.show(seqbench.analyse("cost", task, **options), as_json, form)
