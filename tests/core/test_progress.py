import io
import sys
import threading
import time

import pytest

from seqbench.core import progress
from seqbench.core.progress import advance, make_way, track, working


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def soon(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(progress, "_LOG_SOONEST", 0.01)


def wait_for(text, stream):
    deadline = time.monotonic() + 20
    while text not in stream.getvalue():
        assert time.monotonic() < deadline, stream.getvalue()
        time.sleep(0.01)


def test_a_short_job_shows_nothing(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 60)
    assert list(track("ab", "Letters", 2)) == ["a", "b"]
    assert capsys.readouterr() == ("", "")


def test_a_log_hears_of_a_job_that_is_stuck_in_one_call(soon, monkeypatch):
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    with working("Fitting"):
        wait_for("Fitting (", log)
        for done in track(range(3), "Folds", 3):
            wait_for(f"Folds: {done} of 3 (", log)
        advance(7)
        wait_for("Fitting: 7 so far (", log)
    assert "\x1b" not in log.getvalue()


def test_a_terminal_gets_bars_that_leave_the_results_alone(soon, monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with working("Reading [bold]"):
        wait_for("Reading [bold]", terminal)
        print("a result")
        make_way()
        assert sys.stderr is terminal
    assert capsys.readouterr().out == "a result\n"


def test_a_failure_ends_the_reporting():
    threads = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        working("Dividing")(lambda: [1 / n for n in track([1, 0], "Numbers")])()
    assert set(threading.enumerate()) <= threads
