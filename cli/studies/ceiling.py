"""`analyse ceiling`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("task", default="explanations/liar-plus")
@common.split
@click.option("--gold", metavar="PATH", help="Your own id, sentences and reference.")
@click.option("--picks", default=4, show_default=True, help="The most sentences to pick.")
@common.plot
@common.form
@common.as_json
def command(task: str, as_json: bool, form: str, **options: Any) -> None:
    """Score the extracts that an oracle would pick."""
    common.show(seqbench.analyse("ceiling", task, **options), as_json, form)
