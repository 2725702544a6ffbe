"""What a whole process takes.

Keep the caller small, and do heavy work in a child: a child's peak memory starts from its parent's.
"""

import os
import sys
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
lazy import subprocess
lazy import tempfile

SEQBENCH = str(Path(sys.executable).with_name("seqbench"))
REPEATS = 3


@dataclass(frozen=True)
class Usage:
    seconds: float
    #: Other work on the machine moves this less than it moves the clock.
    cpu: float
    #: Peak resident MiB.
    memory: float
    #: The most seconds in which standard error showed nothing.
    silence: float = 0
    output: bytes = b""


def cpu_seconds():
    """Of this process and the children that it has waited for."""
    return time.process_time() + sum(os.times()[2:4])


def once(*command, folder=None, **environment):
    moments, said = [time.perf_counter()], b""
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            command, stdout=output, stderr=subprocess.PIPE, cwd=folder, env=os.environ | environment
        ) as child:
            while part := child.stderr.read1():
                moments.append(time.perf_counter())
                said += part
            _, status, used = os.wait4(child.pid, 0)
        moments.append(time.perf_counter())
        if status:
            sys.exit(f"{command} failed:\n{said.decode()}")
        output.seek(0)
        return Usage(
            seconds=moments[-1] - moments[0],
            cpu=used.ru_utime + used.ru_stime,
            memory=used.ru_maxrss / 1024,
            silence=max(later - earlier for earlier, later in pairwise(moments)),
            output=output.read(),
        )


def best_of(run, repeats=REPEATS, slow=4):
    """The run with the least CPU time. One that takes over `slow` CPU seconds is not repeated."""
    runs = [run()]
    while len(runs) < repeats and runs[0].cpu < slow:
        runs.append(run())
    return min(runs, key=lambda usage: usage.cpu)


def measured(*command, **environment):
    return best_of(lambda: once(*command, **environment))


def module(name, *words):
    return sys.executable, "-m", f"bench.{name}", *words
