"""`analyse sufficiency`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common, factchecking


@click.command()
@click.argument("claims", required=False)
@factchecking.model
@common.plot
@common.form
@common.as_json
def command(as_json: bool, form: str, **options: Any) -> None:
    """Test whether a model notices missing evidence.

    CLAIMS is your table of claim, evidence and label, perhaps with reduced, enough, removed and
    group. By default: SufficientFacts and the symmetric pairs of fever-derived.
    """
    common.show(seqbench.analyse("sufficiency", **factchecking.given(options)), as_json, form)
