"""The five ways to break a command. Each trial ends with a run that must put all right."""

import os
import random
import re
import resource
import shlex
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from bench.breaking import processes
from bench.breaking.processes import Ended
from bench.breaking.scenarios import Scenario
from bench.breaking.stage import Stage, State
lazy from seqbench.cli.main import main

_PAGE_BYTES = 4096
_REFUSED = 2


class BrokenError(Exception):
    pass


def _demand(holds: object, complaint: str) -> None:
    if not holds:
        raise BrokenError(complaint)


def _differing(a: State, b: State) -> list[str]:
    return sorted(name for name in a.keys() | b.keys() if a.get(name) != b.get(name))


class Trials:
    def __init__(self, stage: Stage, scenario: Scenario, dice: random.Random) -> None:
        self.stage, self.scenario, self.dice = stage, scenario, dice
        stage.clear()
        made = processes.start(lambda: scenario.inputs(stage))()
        _demand(not made.status, made.said)
        for command in scenario.before:
            self._succeed(command)
        stage.keep()
        self.old, held = self._state(), self._bytes()
        self._succeed(scenario.command)
        self.new, self._grows = self._state(), self._bytes() - held
        self._largest = max(Path(name).stat().st_size for name in stage.files())
        stage.restore()
        times = self._start(scenario.command)().times
        _demand(self._state() == self.new, f"Not repeatable: {_differing(self._state(), self.new)}")
        self._gaps = [after - before for before, after in pairwise(times)]
        self._steps = dice.sample(range(len(self._gaps)), len(self._gaps))

    def _state(self) -> State:
        return self.stage.state(self.scenario.unwatched)

    def _bytes(self) -> int:
        return sum(Path(name).stat().st_size + _PAGE_BYTES for name in self.stage.files())

    def _start(
        self, command: str, *watch: object, first: Callable[[], object] = lambda: None
    ) -> Callable[[], Ended]:
        def job() -> None:
            tempfile.tempdir = str(self.stage.folder / "tmp")
            self.scenario.patch(self.stage)
            first()
            main(shlex.split(command.format(site=self.stage.site.url, scratch=self.stage.scratch)))

        return processes.start(job, *watch)

    def _succeed(self, command: str) -> None:
        ended = self._start(command, lambda _: None, True)()
        _demand(not ended.status, f"{command}: {ended.said}")
        processes.warm(ended)

    def _check_whole(self) -> State:
        """Everything is as it was before, or as it will be after."""
        if self.scenario.reader:
            read = self._start(self.scenario.reader)()
            _demand(not read.status, f"cannot be read, {read.last_words}")
        state = self._state()
        half = set(_differing(state, self.old)) & set(_differing(state, self.new))
        half = {name for name in half if not re.fullmatch(self.scenario.passing, name)}
        _demand(not half, f"lost or half-written: {min(half, default='')}")
        return state

    def _check_recovery(self, state: State) -> None:
        again = self._start(self.scenario.command)()
        was_done = state == self.new and again.status == _REFUSED  # such as a name in use
        _demand(not again.status or was_done, f"the next run fails, {again.last_words}")
        wrong = _differing(self._state(), self.new)
        _demand(not wrong, f"the next run gives another {min(wrong, default='')}")
        _demand(not (left := self.stage.litter()), f"left behind: {min(left, default='')}")

    def _check_ending(self, ended: Ended, *failures: int) -> State:
        _demand(ended.status in (0, *failures), ended.last_words)
        state = self._check_whole()
        _demand(ended.status or state == self.new, "exit 0 with other results")
        return state

    def _kill(self) -> None:
        """By turns just before a step, each in its turn, and at some time within one."""
        while True:
            self.stage.restore()
            if self._steps and self.dice.random() < 0.6:
                step, delay = self._steps.pop(), 0.0
            else:
                weights = [min(gap, 0.01) + 0.0005 for gap in self._gaps]
                (step,) = self.dice.choices(range(len(weights)), weights)
                delay = 1e-6 + self.dice.random() * self._gaps[step]
            if self._start(self.scenario.command, processes.killer(step, delay))().status < 0:
                return

    def kill(self) -> None:
        self._kill()
        self._check_recovery(self._check_whole())

    def full_disk(self) -> None:
        """On a small file system that is filled up, or else with a limit on each file's size."""
        self.stage.restore()
        if disk := self.stage.disk:
            room = self.dice.randrange(self._grows + 2 * _PAGE_BYTES) // _PAGE_BYTES * _PAGE_BYTES
            with (disk / "ballast").open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(disk).free - room)
            ended = self._start(self.scenario.command)()
            (disk / "ballast").unlink()
        else:
            most = int(self._largest ** self.dice.random())
            ended = self._start(
                self.scenario.command,
                first=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
            )()
        self._check_recovery(self._check_ending(ended, _REFUSED))

    @cached_property
    def _in_turn(self) -> list[tuple[list[int], State]]:
        """How the command and its rival end when one follows the other, or gives way to it."""
        commands, found = (self.scenario.command, self.scenario.rival or self.scenario.command), []
        for order in ((0, 1), (1, 0)):
            self.stage.restore()
            statuses = [_REFUSED, _REFUSED]
            for at in order:
                statuses[at] = self._start(commands[at])().status
                found.append(([*statuses], self._state()))
        return found

    def two_at_once(self) -> None:
        allowed, scenario = self._in_turn, self.scenario
        self.stage.restore()
        pause = min(0.01, 0.3 / len(self._gaps))

        def dawdle(dice: random.Random) -> Callable[[int], None]:
            return lambda _: time.sleep(4 * pause * dice.random() ** 3)

        commands = (scenario.command, scenario.rival or scenario.command)
        waits = [self._start(c, dawdle(random.Random(self.dice.random()))) for c in commands]
        ends = [wait() for wait in waits]
        told = "; ".join(end.last_words for end in ends if end.status)
        _demand(
            ([end.status for end in ends], self._state()) in allowed,
            f"no order of the two ends so. {told}",
        )
        _demand(not (left := self.stage.litter()), f"left behind: {min(left, default='')}")

    def damaged_cache(self) -> bool:
        """Of a run that ended, or of one that was killed. False if the cache holds nothing."""
        if self.dice.random() < 0.4:
            self._kill()
        else:
            self.stage.restore()
            self._start(self.scenario.command)()
        files = [Path(name) for name in self.stage.files("home") if Path(name).stat().st_size]
        if not files:
            return False
        for file in self.dice.sample(files, self.dice.randint(1, -(-len(files) // 2))):
            content = bytearray(file.read_bytes())
            at = self.dice.randrange(len(content))
            way = self.dice.choice(("cut", "emptied", "noise", "bit", "bit", "deleted"))
            content[at] ^= way == "bit"
            damaged = {"cut": content[:at], "emptied": b"", "noise": self.dice.randbytes(at + 1)}
            file.unlink()
            if way != "deleted":
                file.write_bytes(damaged.get(way, content))
        self.stage.restore(cache=False)
        self._check_recovery(self.old)
        return True

    def cut_download(self) -> None:
        site, hub = self.stage.site, self.stage.hub
        self.stage.restore()
        site.cut, site.states_length = self.dice.random(), self.dice.random() < 0.5
        hub.tamper = lambda _, content: content[: int(site.cut * len(content))]
        if site.states_length:
            hub.tamper, hub.cut_after = (lambda _, content: content), self.dice.randrange(2000)
        # The clients wait between their tries.
        ended = self._start(self.scenario.command, first=_without_waits)()
        site.cut, site.states_length = None, True
        hub.tamper, hub.cut_after = (lambda _, content: content), None
        self._check_recovery(self._check_ending(ended, 1, _REFUSED))


def _without_waits() -> None:
    time.sleep = lambda _: None
