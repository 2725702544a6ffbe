"""`tasks`, `data` and `inputs`."""

from typing import Any

import click

import seqbench
from seqbench.cli import common
lazy from seqbench.core.render import Report, render


@click.command()
@click.argument("task", required=False)
@common.as_json
def tasks(task: str | None, as_json: bool) -> None:
    """List the tasks, or describe one."""
    found = seqbench.tasks(task)
    if as_json:
        common.print_json(found)
    elif task is None:
        header = ["name", "kind", "primary"]
        click.echo(render(Report(header, [[about[key] for key in header] for about in found])))
    else:
        about = found[0] | {
            "reported": [f"{r['name']} {r['metrics']}" for r in found[0]["reported"]]
        }
        for key, value in about.items():
            if value:
                click.echo(f"{key:<16}{', '.join(value) if isinstance(value, list) else value}")


@click.group()
def data() -> None:
    """List, build, publish and compare datasets."""


@data.command("list")
@common.as_json
def list_datasets(as_json: bool) -> None:
    """List the datasets."""
    found = seqbench.datasets()
    if as_json:
        common.print_json(found)
    else:
        rows = [[about["name"], about["version"], about["folder"] or "not yet"] for about in found]
        click.echo(render(Report(["name", "version", "built in"], rows)))


@data.command()
@click.argument("name")
@click.option(
    "--from", "source", metavar="PATH", help="A folder or archive of raw files, or a crawl."
)
@click.option("--out", metavar="DIR", help="Also copy the dataset to this new folder.")
@click.option("--scheduler", metavar="ADDRESS", help="Build mssd on this Dask cluster.")
def build(name: str, source: str | None, out: str | None, scheduler: str | None) -> None:
    """Build a dataset and print its folder, which datasets.load_dataset opens."""
    click.echo(seqbench.build_dataset(name, source, out=out, scheduler=scheduler))


@click.command()
@click.argument("task")
@common.output
@common.split
@click.option("--fold", type=int, help="One fold; with --split train, all the others.")
@click.option("--labelled", is_flag=True, help="Give dev with its labels, as train always is.")
def inputs(task: str, **options: Any) -> None:
    """Export just what a model may see."""
    seqbench.inputs(task, **options)
