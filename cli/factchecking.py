"""`factcheck`, and the options that it shares with the studies of its models."""

from typing import Any

import click

import seqbench
from seqbench.cli import common

model = click.option(
    "--model",
    metavar="NAME",
    help="An entailment or FEVER model, from the Hub or a folder.  "
    "[default: cross-encoder/nli-deberta-v3-xsmall]",
)
encoder = click.option(
    "--encoder",
    metavar="NAME",
    help="Picks the evidence nearest to a claim.  [default: all-MiniLM-L6-v2]",
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Leaves the defaults to the Python twin, whose module is slow to import."""
    return {name: value for name, value in options.items() if value not in (None, ())}


@click.command()
@click.argument("transcript")
@click.option("-o", "--output", metavar="FILE", help="Write a .md, .html or .json report.")
@click.option("--top", default=20, show_default=True, help="How many sentences to check.")
@click.option("--evidence", metavar="FILE", help="Your documents: a table of text, title and url.")
@click.option("--search", metavar="SERVICE", help="Ask searxng, brave or wikipedia for evidence.")
@click.option("--base-url", metavar="URL", help="For --search: the server to ask.")
@click.option("--delay", default=1.0, show_default=True, help="Seconds between searches.")
@click.option("--ranker", metavar="DIR", help="A saved model that ranks sentences.")
@model
@encoder
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "html", "json"]),
    help="How to print the report.  [default: markdown]",
)
@common.as_json
def factcheck(transcript: str, form: str | None, as_json: bool, **options: Any) -> None:
    """Estimate verdicts for a transcript's check-worthy sentences.

    TRANSCRIPT is running text, a CheckThat! file, or a table with a text column. Evidence comes
    from a local index of MultiFC's snippets, unless you give --evidence or --search.

    A verdict is a model's estimate, and is often wrong. The first run fits the models.
    """
    report = seqbench.factcheck(transcript, **given(options))
    if options["output"] and not (form or as_json):
        click.echo(f"{report.summary} These are a model's estimates.")
    else:
        click.echo(report.render("json" if as_json else form or "markdown").encode(), nl=False)
