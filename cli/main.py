"""The `seqbench` program."""

import gc
import os
import sys
from typing import Any

import click

from seqbench.cli import (
    boards,
    crawling,
    data,
    diversifying,
    factchecking,
    hub,
    modelling,
    recordings,
    scoring,
    studies,
)
from seqbench.cli.completion import add_completion
from seqbench.core.errors import InputError, SeqbenchError


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except SeqbenchError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(error.exit_status)
        except OSError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(InputError.exit_status)


@click.group("seqbench", _Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="seqbench")
def main() -> None:
    """Datasets, tasks, baselines and a leaderboard for sequential models.

    Start with: seqbench demo
    """
    # Polars' allocator would hold on to its read buffers while NumPy asks for memory of its own.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:20,muzzy_decay_ms:0")
    # Importing makes many objects and little garbage, and is most of a small job's time.
    gc.set_threshold(200_000)


for command in (
    *(boards.demo, boards.submit, boards.leaderboard, boards.reproduce),
    *(data.tasks, data.data, data.inputs),
    *(modelling.models, modelling.new, modelling.run, modelling.predict, diversifying.diversify),
    *(scoring.evaluate, scoring.compare),
    *(crawling.crawl, crawling.extract),
    *(factchecking.factcheck, studies.analyse, hub.model),
):
    main.add_command(command)
for command in (hub.push, hub.pull, hub.diff):
    data.data.add_command(command)
data.data.add_command(recordings.command, "import-gaze")
add_completion(main)
