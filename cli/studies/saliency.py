"""`analyse saliency`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common


@click.command(context_settings={"show_default": True})
@click.argument("data", required=False)
@click.option("--network", multiple=True, help="cnn, lstm or transformer; may be repeated.")
@click.option("--explainer", multiple=True, help="Such as lime or saliency-l2; may be repeated.")
@click.option("--texts", default=200, help="How many test texts to explain.")
@click.option("--seeds", default=2, help="Trained models of each network, and as many untrained.")
@click.option("--seed", default=0, help="The first seed.")
@click.option("--encoder", metavar="NAME", help="Fine-tune this in place of the small transformer.")
@common.plot
@common.form
@common.as_json
def command(as_json: bool, form: str, **options: Any) -> None:
    """Score explainers on five diagnostic properties.

    DATA is your table of text and label, perhaps with rationale and split. By default:
    tweet-sentiment-extraction, with every network and explainer.
    """
    common.show(seqbench.analyse("saliency", **options), as_json, form)
