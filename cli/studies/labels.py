"""`analyse labels`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("model", metavar="DIR")
@click.option("--sets", default=7, show_default=True, help="How many label sets to show.")
@common.plot
@common.form
@common.as_json
def command(model: str, as_json: bool, form: str, **options: Any) -> None:
    """Show the label space of a saved multi-task model."""
    common.show(seqbench.analyse("labels", model, **options), as_json, form)
