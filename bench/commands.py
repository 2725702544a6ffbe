"""Every command and its Python twin, beside its peer: python -m bench.commands [NAME ...].

Each runs on made-up input of the usual size and of ten times that, in a fresh copy of its folder
and cache. A command is a whole process. A twin is timed in a process that has made the call once
before, so without the imports; a peer is timed in both ways.
"""

import json
import os
import resource
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
lazy import multiprocessing
lazy import shutil
lazy import tempfile
lazy from concurrent.futures import ProcessPoolExecutor

lazy from tabulate import tabulate

from bench.jobs import data, models, neural, scoring, servers, studies
from bench.timing import SEQBENCH, Usage, best_of, cpu_seconds, module, once

JOBS = {job.name: job for part in (data, models, scoring, studies, neural) for job in part.JOBS}
COMMANDS = ["Command", "Input", "s", "CPU s", "MiB", "Silence, s", "Twin, CPU s", "MiB", "Growth"]
PEERS = ["Command", "Peer", "Its s", "Its CPU s", "Its MiB", "Ratio", "In CPU time", "As calls"]


def _use(settings):
    os.environ.update(settings)


def _new_process():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def _called(name, part, folder, *size, **values):
    """In a child: what one of a job's functions takes, and the dict that it may give."""
    job = JOBS[name]
    call = job.peer.call if part == "peer" else getattr(job, part)
    with chdir(folder), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        started, cpu = time.perf_counter(), cpu_seconds()
        result = call(*size, **values)
        seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu
    processes = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    memory = max(resource.getrusage(which).ru_maxrss for which in processes) / 1024
    return Usage(seconds, cpu, memory), result if part == "prepare" and result else {}


class Stage:
    """A job's inputs of each size. A run gets a copy, always in the same place."""

    def __init__(self, job, folder, helper):
        self.job, self.folder, self._helper, self._values = job, folder, helper, {}
        for size in job.sizes:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            made = helper.submit(_called, job.name, "prepare", folder, size)
            self._values[size] = made.result()[1]
            shutil.rmtree(self._kept(size), ignore_errors=True)
            folder.rename(self._kept(size))

    def _kept(self, size):
        return self.folder.with_name(f"inputs-{self.job.sizes.index(size)}")

    def _fresh(self, size):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self._kept(size), self.folder)
        self._helper.submit(_called, self.job.name, "reset", self.folder).result()
        return self._values[size]

    def _command(self, size):
        words = self.job.command.format(**self._fresh(size)).split()
        return once(SEQBENCH, *words, folder=self.folder)

    def _script(self, size):
        values = json.dumps(self._fresh(size))
        return once(*module("commands", "--peer", self.job.name, self.folder, values))

    def processes(self, side, sizes):
        run = self._script if side == "peer" else self._command
        return [best_of(partial(run, size), 2, slow=1.5) for size in sizes]

    def calls(self, side, sizes):
        with _new_process() as child:

            def run(size):
                values = self._fresh(size)
                return child.submit(_called, self.job.name, side, self.folder, **values).result()[0]

            run(sizes[0])
            return [best_of(partial(run, size), slow=0.5) for size in sizes]


def _figure(value):
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def _cells(usages, *fields):
    return [" / ".join(_figure(getattr(used, field)) for used in usages) for field in fields]


def _ratios(theirs, ours, field):
    pairs = zip(theirs, ours, strict=False)
    return " / ".join(_figure(getattr(a, field) / getattr(b, field)) for a, b in pairs)


def timed(stage):
    """A job's row in each table. Calls come first, which leaves every module compiled."""
    job, name = stage.job, f"`{stage.job.name}`"
    twins, commands = stage.calls("twin", job.sizes), stage.processes("command", job.sizes)
    row = [name, f"{job.size:,} {job.unit}" if job.size else ""]
    row += _cells(commands, "seconds", "cpu", "memory")
    row += [_figure(max(used.silence for used in commands)), *_cells(twins, "cpu", "memory")]
    row.append(_ratios(twins[1:], twins, "cpu"))
    if job.peer is None:
        return row, None
    sizes = [size for size in job.sizes if size <= job.peer.most]
    calls = stage.calls("peer", sizes) if job.peer.repeats else []
    scripts = stage.processes("peer", sizes)
    ratios = [_ratios(scripts, commands, field) for field in ("seconds", "cpu")]
    theirs = _cells(scripts, "seconds", "cpu", "memory")
    return row, [name, job.peer.name, *theirs, *ratios, _ratios(calls, twins, "cpu")]


def main(*wanted):
    rows = []
    with tempfile.TemporaryDirectory() as scratch, _new_process() as helper:
        folder = Path(scratch, "job")
        settings = helper.submit(servers.start_hub).result()
        settings |= {"SEQBENCH_HOME": str(folder / "home"), "HF_HOME": str(folder / "hf")}
        _use(settings)
        helper.submit(_use, settings).result()
        for job in JOBS.values():
            if any(word in job.name for word in wanted or [""]):
                rows.append(timed(Stage(job, folder, helper)))
                print(json.dumps(rows[-1]), file=sys.stderr)
    for header, table in zip((COMMANDS, PEERS), zip(*rows, strict=True), strict=True):
        print(tabulate(filter(None, table), header, "pipe", disable_numparse=True), end="\n\n")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        _called(sys.argv[2], "peer", sys.argv[3], **json.loads(sys.argv[4]))
    else:
        main(*sys.argv[1:])
