"""Breaks each writing command, on made-up data and loopback servers. Exits 1 if one does not hold.

Run: python -m bench.breaking [SCENARIO ...]
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from bench.breaking.scenarios import SCENARIOS, archive, pages
from bench.breaking.stage import Stage
from bench.breaking.trials import BrokenError, Trials

_LARGEST_DISK = 256 << 20
#: How often each way is tried for 50 kills.
_WAYS = {"kill": 50, "full_disk": 10, "two_at_once": 5, "damaged_cache": 10, "cut_download": 10}


def _row(name: str, trials: Trials, kills: int, ways: list[str]) -> bool:
    cells, faults = [], Counter()
    for way in ways:
        tried = failed = 0
        is_apt = way != "cut_download" or trials.scenario.downloads
        for _ in range(is_apt * -(-_WAYS[way] * kills // _WAYS["kill"])):
            try:
                tried += getattr(trials, way)() is not False
            except BrokenError as fault:
                tried, failed = tried + 1, failed + 1
                faults[f"{way}: {fault}"] += 1
        cells.append(f"{tried - failed} of {tried}" if tried else "")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    for fault, count in faults.items():
        print(f"    {count} x {fault}", file=sys.stderr, flush=True)
    return not faults


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*SCENARIOS]))
@click.option("--kills", default=_WAYS["kill"], help="The other ways are tried in proportion.")
@click.option("--way", "ways", multiple=True, type=click.Choice([*_WAYS]), default=[*_WAYS])
@click.option("--seed", default=0)
@click.option(
    "--disk",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="An empty tmpfs of 256 MiB at most, to fill up.  [default: limit the size of files]",
)
def main(names: list[str], kills: int, ways: list[str], seed: int, disk: Path | None) -> None:
    if disk and (shutil.disk_usage(disk).total > _LARGEST_DISK or any(disk.iterdir())):
        raise click.BadParameter("it is large, or not empty", param_hint="--disk")
    print(f"| Command | {' | '.join(ways)} |\n|---|{'--:|' * len(ways)}")
    with tempfile.TemporaryDirectory() as scratch:
        stage = Stage(Path(scratch), disk)
        stage.site.files = pages() | {"/raw.zip": archive()}
        held = [
            _row(name, Trials(stage, SCENARIOS[name], random.Random(f"{seed} {name}")), kills, ways)
            for name in names or SCENARIOS
        ]
        shutil.rmtree(stage.folder)
    sys.exit(not all(held))


main()
