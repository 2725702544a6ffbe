"""Options and output that several commands share."""

lazy import json

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
split = click.option("--split", help="By default, the split that the leaderboard ranks.")
output = click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    help="A .csv, .tsv, .jsonl or .parquet file, perhaps with .gz; - for standard output.",
)
run = click.option(
    "--run", help="The run to take from a CheckThat! submission.  [default: primary]"
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))
