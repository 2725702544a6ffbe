"""A few seeded cases of each target, and proof that the fuzzer can tell a fault."""

from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from tools.fuzz.case import TARGETS, Case
from tools.fuzz.runner import Runner

GOLD = b"id,label\na,x\nb,y\n"
SOUND = Case({"gold": GOLD, "answers": GOLD}, {"task": "custom/labels", "by": None})
CASES = {"predictions": 20, "loaders": 6, "gaze": 6, "pages": 20, "tasks": 12, "inputs": 20}
#: Its cases need neither pymovements nor R's files, which take seconds to load.
SEED = 3


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    with closing(Runner(tmp_path_factory.mktemp("fuzz"))) as runner:
        yield runner


@pytest.mark.parametrize("target", TARGETS)
def test_seeded_cases_find_no_fault(target, runner):
    outcomes = [outcome for _, outcome in islice(runner.fuzz(target, SEED), CASES[target])]
    assert [outcome.details for outcome in outcomes if outcome.fault] == []
    assert {outcome.refused for outcome in outcomes} == {True, False}


def test_a_wrong_result_and_a_traceback_are_faults(runner, tmp_path):
    assert runner.run("predictions", SOUND).fault is None
    other = replace(SOUND, twin={"gold": GOLD, "answers": GOLD.replace(b"y", b"x")})
    other.save(tmp_path / "saved")
    assert "differs from its twin" in runner.run("predictions", Case.load(tmp_path / "saved")).fault
    assert "KeyError" in runner.run("predictions", replace(SOUND, options={})).fault


def test_a_case_cannot_write_outside_its_scratch_folder(runner, tmp_path):
    stray = replace(SOUND, files={str(tmp_path / "stray"): b""})
    assert "outside the scratch folder" in runner.run("predictions", stray).fault
    assert not (tmp_path / "stray").exists()
