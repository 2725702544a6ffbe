"""Commands in forked processes, which start at once and can be ended at any step of their writing.

Polars' threads do not survive a fork, so this process only ever imports.
"""

import json
import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

#: The exit status of a traceback.
FAULT = 70
_SECONDS = 600
_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.link", "os.truncate"}
_REPORT = "\0"


@dataclass(frozen=True)
class Ended:
    #: Negative for a signal.
    status: int
    said: str
    #: When each step of writing began, and last when the job ended.
    times: list[float]
    modules: list[str]
    seconds: float
    peak_mib: float

    @property
    def last_words(self) -> str:
        return f"exit {self.status}: {self.said.strip().rpartition('\n')[2][:200]}"


def _watch(at_step: Callable[[int], None], times: list[float]) -> None:
    """A step is a change to the file system or a connection. No other machine is ever reached."""

    def hook(event: str, details: tuple) -> None:
        if event in ("socket.connect", "socket.getaddrinfo"):
            host = details[1][0] if event == "socket.connect" else details[0]
            if host != "127.0.0.1":
                raise SystemError(f"Stopped a connection to {host}")
        is_written = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if is_written or event in _CHANGES or event == "socket.connect":
            times.append(time.monotonic())
            at_step(len(times) - 1)

    sys.addaudithook(hook)


def _carry_out(job: Callable[[], object], at_step: Callable[[int], None], told: bool) -> int:
    times: list[float] = []
    sys.dont_write_bytecode = True  # or the first run would have more steps than the next
    # A job that hangs is ended, by another signal than the kills.
    resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS, _SECONDS + 1))
    _watch(at_step, times)
    try:
        job()
        status = 0
    except SystemExit as end:
        status = int(end.code or 0)
    except BaseException:
        traceback.print_exc()
        status = FAULT
    signal.setitimer(signal.ITIMER_REAL, 0)
    print(_REPORT + json.dumps([[*times, time.monotonic()], [*sys.modules] * told]), flush=True)
    return status


def start(
    job: Callable[[], object], at_step: Callable[[int], None] = lambda _: None, told: bool = False
) -> Callable[[], Ended]:
    """Returns the function that waits for the job. With `told`, it lists its modules."""
    reading, writing = os.pipe()
    sys.stdout.flush()
    if not (child := os.fork()):
        try:
            for stream in (1, 2):
                os.dup2(writing, stream)
            os._exit(_carry_out(job, at_step, told))
        finally:
            os._exit(FAULT)
    os.close(writing)

    def wait() -> Ended:
        with os.fdopen(reading, errors="replace") as pipe:
            said, found, report = pipe.read().rpartition(_REPORT)
        _, status, used = os.wait4(child, 0)
        times, modules = json.loads(report.partition("\n")[0]) if found else ([], [])
        status = os.waitstatus_to_exitcode(status)
        cost = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
        return Ended(status, said if found else report, times, modules, *cost)

    return wait


def killer(step: int, delay: float) -> Callable[[int], None]:
    """Kills just before `step`, or `delay` seconds into it, even inside a library's own code."""

    def at_step(number: int) -> None:
        if number == step and delay:
            signal.setitimer(signal.ITIMER_REAL, delay)  # unhandled, so the kernel ends the process
        elif number == step:
            os.kill(os.getpid(), signal.SIGKILL)

    return at_step


def warm(ended: Ended) -> None:
    """Imports what a job did, so that its next runs need not."""
    for name in ended.modules:
        if name not in sys.modules:
            try:
                import_module(name)
            except ImportError:  # such as a module that a library makes up as it runs
                continue
