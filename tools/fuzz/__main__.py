"""The fuzzer's command."""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from tools.fuzz.case import TARGETS, Case
from tools.fuzz.runner import Runner

_SAVED_OF_A_FAULT = 5


def _fuzz(runner: Runner, target: str, minutes: float, seed: int, out: Path) -> int:
    faults, cases, refused = Counter[str](), 0, 0
    for case, outcome in runner.fuzz(target, seed):
        cases, refused = cases + 1, refused + outcome.refused
        if outcome.fault:
            faults[outcome.fault] += 1
            folder = out / f"{target}-{seed}-{cases}"
            if faults[outcome.fault] <= _SAVED_OF_A_FAULT and not folder.exists():
                case.save(folder)
                (folder / "fault.txt").write_text(outcome.details, errors="backslashreplace")
                click.echo(f"{folder}: {outcome.fault}")
        if runner.cpu_seconds() > minutes * 60:
            break
    for fault, times in faults.most_common():
        click.echo(f"{times:6,}  {fault}")
    click.echo(f"{target}: {cases:,} cases, {refused:,} refused, {len(faults)} distinct faults")
    return len(faults)


def _replay(runner: Runner, target: str, folders: tuple[Path, ...]) -> int:
    faults = 0
    for folder in folders:
        outcome = runner.run(target, Case.load(folder))
        click.echo(f"{folder}: {outcome.fault or ('refused' if outcome.refused else 'read')}")
        click.echo(outcome.details, err=True)
        faults += bool(outcome.fault)
    return faults


@click.command()
@click.argument("target", type=click.Choice(TARGETS))
@click.argument("saved", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", default=10.0, show_default=True, help="Of CPU time.")
@click.option("--seed", default=0, show_default=True)
@click.option("--out", default="build/fuzz", show_default=True, type=click.Path(path_type=Path))
def main(target: str, saved: tuple[Path, ...], minutes: float, seed: int, out: Path) -> None:
    """Fuzzes a parser and saves each case that breaks it, or runs SAVED cases again.

    A fault is a traceback, a crash, a hang, runaway memory or a wrong result. With one, the exit
    status is 1.
    """
    with tempfile.TemporaryDirectory() as scratch, closing(Runner(Path(scratch))) as runner:
        if saved:
            faults = _replay(runner, target, saved)
        else:
            faults = _fuzz(runner, target, minutes, seed, out)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
