"""`analyse retweets`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command(context_settings={"show_default": True})
@click.argument("retweets", required=False)
@click.option("--stance-model", metavar="DIR", help="A saved model to label the tweets' stance.")
@click.option("--target", help="What the stance is towards, such as 'Hillary Clinton'.")
@click.option("--groups", metavar="FILE", help="Known groups of accounts, to compare with.")
@click.option("--camps", default=2, help="How many camps to look for.")
@click.option("--min-retweets", default=1, help="Leave out edges with fewer retweets.")
@click.option("--shuffles", default=5, help="Networks with shuffled ties to measure as well.")
@click.option("--seed", default=0)
@click.option("-o", "--output", metavar="FILE", help="Write each account's camp.")
@click.option("--edges", metavar="FILE", help="Write each edge's stance and camps.")
@common.plot
@common.form
@common.as_json
def command(retweets: str | None, as_json: bool, form: str, **options: Any) -> None:
    """Find a retweet network's camps, and how far apart they are.

    RETWEETS has the columns retweeter and author, and perhaps text or stance. By default it is
    political-retweets.
    """
    common.show(seqbench.analyse("retweets", retweets, **options), as_json, form)
