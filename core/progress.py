"""Progress on standard error: bars on a terminal, a line now and then in a log.

A thread reports, so that one long call into a library does not look like a hang.
"""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

lazy import rich.console
lazy import rich.progress

from seqbench.core.workers import worker_rank

#: Shorter jobs show nothing. Imports come on top, and can take a second.
QUIET_SECONDS = 0.5
_TICK_SECONDS = 0.1
#: A log's lines are this share of the job's time apart, within these bounds in seconds.
_LOG_SHARE, _LOG_SOONEST, _LOG_LATEST = 1 / 40, 1.5, 30


@dataclass(eq=False)
class Step:
    description: str
    total: int | None = None
    done: int = 0

    @property
    def count(self) -> str:
        if self.total:
            return f"{self.done:,} of {self.total:,}"
        return f"{self.done:,} so far" if self.done else ""


class _Reporter(threading.Thread):
    """Shows the steps that are under way, until the first of them ends."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.steps: list[Step] = []
        self.began = self.last_said = time.monotonic()
        self.ended = threading.Event()
        self.bars = _bars() if sys.stderr.isatty() else None
        self._shown: dict[Step, rich.progress.TaskID] = {}

    def run(self) -> None:
        wait = QUIET_SECONDS
        while not self.ended.wait(wait):
            wait = _TICK_SECONDS
            if self.bars is None:
                self._log(self.steps.copy())
            else:
                self._draw(self.bars, self.steps.copy())
        if self.bars is not None and self.bars.live.is_started:
            self.bars.stop()

    def end(self) -> None:
        self.ended.set()
        self.join()

    def _log(self, steps: list[Step]) -> None:
        now = time.monotonic()
        gap = min(max((now - self.began) * _LOG_SHARE, _LOG_SOONEST), _LOG_LATEST)
        if steps and (self.last_said == self.began or now - self.last_said > gap):
            what = ": ".join(filter(None, [steps[-1].description, steps[-1].count]))
            say(f"{what} ({now - self.began:,.0f} s)")

    def _draw(self, bars: rich.progress.Progress, steps: list[Step]) -> None:
        for step in self._shown.keys() - steps:
            bars.remove_task(self._shown.pop(step))
        for step in steps:
            if step not in self._shown:
                self._shown[step] = bars.add_task(step.description, total=step.total, count="")
            shown = self._shown[step]
            bars.update(shown, description=step.description, completed=step.done, count=step.count)
        bars.start()
        bars.refresh()


def _bars() -> rich.progress.Progress:
    return rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TextColumn("{task.fields[count]}"),
        rich.progress.TimeElapsedColumn(),
        rich.progress.TimeRemainingColumn(),
        console=rich.console.Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )


#: The one at work, if any.
_reporters: list[_Reporter] = []
_starting = threading.Lock()


def say(message: str) -> None:
    if worker_rank() == 0:
        sys.stderr.write(f"{message}\n")
        sys.stderr.flush()
        for reporter in _reporters:
            reporter.last_said = time.monotonic()


@contextmanager
def working(description: str, total: int | None = None) -> Iterator[Step]:
    """Shows that a block, or each call of a decorated function, is under way."""
    step = Step(description, total)
    if worker_rank() != 0:
        yield step
        return
    with _starting:
        if is_first := not _reporters:
            _reporters.append(_Reporter())
            _reporters[0].start()
        reporter = _reporters[0]
    reporter.steps.append(step)
    try:
        yield step
    finally:
        reporter.steps.remove(step)
        if is_first:
            _reporters.clear()
            reporter.end()


def track[T](items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    with working(description, total) as step:
        for item in items:
            yield item
            step.done += 1


def advance(count: int) -> None:
    """Adds to the latest step, from within a call that was not handed it."""
    for reporter in _reporters:
        for step in reporter.steps[-1:]:
            step.done += count


def make_way() -> None:
    """Ends the showing of progress, for a job that now prints its results."""
    for reporter in _reporters:
        reporter.end()
