"""Makes cases and watches the process that runs them, which may hang, swell or die."""

import multiprocessing
from collections.abc import Iterator
from contextlib import suppress
from ctypes import c_double
from itertools import count
from pathlib import Path
from random import Random

import psutil

from tools.fuzz.case import Case, target_named
from tools.fuzz.mutations import mutated_files
from tools.fuzz.worker import LOG, Outcome, is_ours, serve

#: For one case, of a megabyte at most. Seconds are of the CPU.
MAX_SECONDS, MAX_MEMORY = 15, 2 << 30
_MAX_IDLE_SECONDS, _PAUSE = 120, 0.05


def _cpu_seconds(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:4]))


class Runner:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch.resolve()
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._started = context.RawValue(c_double, 0)
        arguments = (theirs, self._scratch, self._started)
        self._worker = context.Process(target=serve, args=arguments, daemon=True)
        self._worker.start()
        theirs.close()
        self._process = psutil.Process(self._worker.pid)

    def close(self) -> None:
        self._worker.terminate()
        self._worker.join()

    def cpu_seconds(self) -> float:
        """Of this process and all its workers."""
        return _cpu_seconds(psutil.Process()) + _cpu_seconds(self._process)

    def _stopped(self, fault: str) -> Outcome:
        self.close()
        details = (self._scratch / LOG).read_text(errors="replace")
        self._start()
        main_thread = details.rpartition("most recent call first")[2].splitlines()
        places = (line.rpartition("/")[2] for line in main_thread if is_ours(line))
        return Outcome(f"{fault} at {next(places, 'an unknown place')}", details)

    def run(self, target: str, case: Case) -> Outcome:
        self._started.value = _cpu_seconds(self._process)
        self._pipe.send((target, case))
        for _ in range(int(_MAX_IDLE_SECONDS / _PAUSE)):
            if self._pipe.poll(_PAUSE):
                with suppress(EOFError):
                    outcome: Outcome = self._pipe.recv()
                    return outcome
                return self._stopped("a crash")
            if self._process.memory_info().rss > MAX_MEMORY:
                return self._stopped("runaway memory")
            if _cpu_seconds(self._process) - self._started.value > MAX_SECONDS:
                break
        return self._stopped("a hang")

    def fuzz(self, name: str, seed: int) -> Iterator[tuple[Case, Outcome]]:
        """Without end. A case that reached new code is damaged further."""
        target, kept = target_named(name), list[Case]()
        for number in count():
            random = Random(f"{name} {seed} {number}")
            case = random.choice(kept) if kept and random.random() < 0.15 else target.sound(random)
            if rounds := random.choice((0, 1, 1, 1, 2, 3)):
                for _ in range(rounds):
                    case = Case(mutated_files(case.files, random), case.options)
                case = Case(case.files, case.options, target.twin_of(case))
            outcome = self.run(name, case)
            if outcome.is_new:
                kept.append(case)
            yield case, outcome
