"""Runs a command at each limit and one past it, under caps on memory and CPU time.

Run: python -m bench.breaking.limits [LIMIT ...]
"""

import pkgutil
import resource
import shlex
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench.breaking import processes, scenarios
from bench.breaking.limits.cases import LIMITS, Limit
from bench.breaking.processes import Ended
from bench.breaking.stage import Stage
lazy from seqbench.cli.main import main as seqbench
lazy from seqbench.core.errors import InputError

_MEMORY = 12 << 30


def _job(stage: Stage, limit: Limit, n: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    if seconds := limit.stopped_after:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for name, value in (limit.lowered or {}).items():
        module, _, constant = name.rpartition(".")
        setattr(pkgutil.resolve_name(module), constant, value)
    if limit.has_models:
        scenarios.made_up_pipeline(stage)
    try:
        command = limit.command(n) if callable(limit.command) else limit.command
    except InputError as error:
        print(error)
        sys.exit(error.exit_status)
    seqbench(shlex.split(command.format(n=n, site=stage.site.url, scratch=stage.scratch)))


def _tried(stage: Stage, limit: Limit, n: int) -> Ended:
    stage.clear()
    stage.site.files = limit.site(n)
    if limit.has_models and not (stage.scratch / "judge").exists():
        processes.warm(processes.start(partial(scenarios.stand_in_models, stage), told=True)())
    if (made := processes.start(partial(limit.write, n))()).status:
        return made
    processes.warm(ended := processes.start(partial(_job, stage, limit, n), told=True)())
    return ended


def _row(stage: Stage, name: str, limit: Limit) -> bool:
    past, at = (_tried(stage, limit, n) for n in (limit.most + 1, limit.most))
    was_stopped = bool(limit.stopped_after) and at.status == -signal.SIGXCPU
    faults = [f"at the limit, {at.last_words}"] * (at.status != 0 and not was_stopped)
    faults += [f"past it, {past.last_words}"] * (
        past.status not in (1, 2) or limit.refusal not in past.said
    )
    size = "lowered" if limit.lowered is not None else f"{limit.most:,}"
    costs = [f"{ended.seconds:.1f} s, {ended.peak_mib:,.0f} MiB" for ended in (at, past)]
    print(f"| {name} | {size} | {'stopped after ' * was_stopped}{' | '.join(costs)} |", flush=True)
    for fault in faults:
        print(f"    {fault}", file=sys.stderr)
    return not faults


def main() -> None:
    print("| Limit | Size | At it | Past it |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        stage = Stage(Path(scratch), None)
        held = [_row(stage, name, LIMITS[name]) for name in sys.argv[1:] or LIMITS]
    sys.exit(not all(held))


main()
