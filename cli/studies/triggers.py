"""`analyse triggers`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common, factchecking


@click.command(context_settings={"show_default": True})
@click.argument("claims", required=False)
@factchecking.model
@click.option("--guide", metavar="NAME", help="The entailment model that keeps a claim's meaning.")
@click.option("--judge", metavar="NAME", help="A third model, which says whether a label held.")
@click.option("--writer", metavar="NAME", help="The language model that writes claims.")
@click.option("--length", default=1, help="Words in a trigger.")
@click.option("--rounds", default=2, help="Flips of each word.")
@click.option("--weight", default=1.0, help="Of the entailment term, against 1 for the verdict.")
@click.option("--pairs", default=60, help="Pairs of each label to measure on.")
@click.option("--written", default=25, help="Claims to write for each trigger; 0 for none.")
@click.option("--seed", default=0)
@click.option("-o", "--output", metavar="FILE", help="Write every changed claim and its outcome.")
@common.plot
@common.form
@common.as_json
def command(as_json: bool, form: str, **options: Any) -> None:
    """Check a claim-and-evidence model against universal triggers.

    CLAIMS is your table of claim, evidence and label. By default: fever-derived's symmetric pairs.
    """
    common.show(seqbench.analyse("triggers", **factchecking.given(options)), as_json, form)
