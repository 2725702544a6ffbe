"""`analyse segregation`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command(context_settings={"show_default": True})
@click.argument("log", required=False)
@click.option("--slants", metavar="FILE", help="A domain and a slant a row.  [default: US news]")
@click.option("--simulate", type=int, metavar="READERS", help="Use a made-up log of this size.")
@click.option("--centre", type=float, help="The slant that parts left from right.  [default: 0]")
@click.option(
    "--neutral",
    type=float,
    help="Outlets this near the centre are on neither side.  [default: a tenth of the range]",
)
@click.option("--gap", default=300.0, help="The most seconds in which a page leads to the next.")
@click.option("--min-articles", default=10, help="Leave out readers with fewer articles.")
@click.option("--min-readers", default=50, help="Give no value that rests on fewer readers.")
@click.option("--seed", default=0, help="For --simulate.")
@click.option("-o", "--output", metavar="FILE", help="Write each article's kind and channel.")
@common.plot
@common.form
@common.as_json
def command(log: str | None, as_json: bool, form: str, **options: Any) -> None:
    """Measure how far apart news readers are, by channel.

    LOG has the columns reader and url, and a referrer or a time. By default it is the five people
    of webtrack-sample, who are too few.
    """
    common.show(seqbench.analyse("segregation", log, **options), as_json, form)
