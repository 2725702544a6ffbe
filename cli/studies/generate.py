"""`analyse generate`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command(context_settings={"show_default": True})
@click.argument("articles", required=False)
@click.option("--headline", multiple=True, help="A headline to write for; may be repeated.")
@click.option("--headlines", metavar="FILE", help="A table of them, or a .txt with one a line.")
@click.option("--model", help="A name on the Hub, or a folder.  [default: distilbert/distilgpt2]")
@click.option("--tune/--no-tune", default=True, help="Without tuning, --model only writes.")
@click.option("--train", default=600, help="The most articles to tune on.")
@click.option("--test", default=100, help="The most held-out articles to score.")
@click.option("--tokens", default=96, help="How much of a body is learned, scored and written.")
@click.option("--layers", default=2, help="How many of the top layers are tuned.")
@click.option("--epochs", default=1)
@click.option("--learning-rate", default=5e-4)
@click.option("--temperature", default=0.8, help="Lower gives more likely, duller text.")
@click.option("--seed", default=0)
@click.option("--save", metavar="DIR", help="Keep the tuned model, for --model.")
@click.option("-o", "--output", metavar="FILE", help="Write the generated articles.")
@common.plot
@common.form
@common.as_json
def command(articles: str | None, as_json: bool, form: str, **options: Any) -> None:
    """Tune a language model to write an article from its headline.

    ARTICLES has the columns headline and body. By default it is reuters-headlines. All that is
    written is marked as generated.
    """
    common.show(seqbench.analyse("generate", articles, **options), as_json, form)
