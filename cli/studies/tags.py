"""`analyse tags`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command()
@click.argument("source", default="lastfm")
@click.option("-o", "--output", metavar="FILE", help="For the proposals, or the merged tags.")
@click.option("--apply", metavar="FILE", help="Make the merges that this table accepts.")
@click.option("--least", default=0.4, show_default=True, help="The lowest score to propose.")
@click.option("--show", default=15, show_default=True, help="How many proposals to print.")
@click.option("--separator", help="What parts the tags in a cell.  [default: | or ; or ,]")
@click.option("--sample", metavar="FILE", help="Write pairs from each method, to be labelled.")
@click.option("--labels", metavar="FILE", help="Measure each method on that sample, labelled.")
@common.plot
@common.form
@common.as_json
def command(source: str, as_json: bool, form: str, **options: Any) -> None:
    """Propose merges of misspelt and synonymous tags, or apply them.

    SOURCE is lastfm, vis, or a table with a column tags or tag, and perhaps id, title and text.
    """
    common.show(seqbench.analyse("tags", source, **options), as_json, form)
