"""`analyse verdicts`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common, factchecking


@click.command()
@click.argument("claims", required=False)
@factchecking.model
@factchecking.encoder
@common.plot
@common.form
@common.as_json
def command(as_json: bool, form: str, **options: Any) -> None:
    """Measure the verdict step of `seqbench factcheck`.

    CLAIMS is your table of claim, evidence and label. By default: averitec, politihop and multifc.
    """
    common.show(seqbench.analyse("verdicts", **factchecking.given(options)), as_json, form)
