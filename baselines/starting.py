"""Writes a starter model and its conformance test."""

import json
import shlex
from importlib.resources import files
from pathlib import Path

from seqbench.baselines.reference.majority import can_count_tracks
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.writes import new_file, write_text

DEFAULT_TASK = "demo/debates"
_STARTERS = {"ranking": "scores"}
_TEST = '''"""Run this with pytest, or with python."""

from pathlib import Path

import seqbench

HERE = Path(__file__).parent


def test_conformance():
    seqbench.check_model({task}, HERE / "model.py:MyModel")


if __name__ == "__main__":
    test_conformance()
    print("The model conforms.")
'''


def new(folder: str | Path, *, task: str | Task = DEFAULT_TASK) -> Path:
    """Writes `model.py`, which works on `task`, and `test_model.py`. Returns the model's path."""
    task, folder = find_task(task), user_path(folder)
    kind = task.kind.name
    starter = files("seqbench.baselines.starters") / f"{_STARTERS.get(kind, kind)}.py"
    if task.dataset is None or not starter.is_file():
        raise InputError(f"There is no starter for {task.name}. Name a task that has data.")
    if not can_count_tracks(task):
        raise InputError(
            f"A model cannot tell how many skips {task.name} asks for. Give the task an input "
            "`upcoming`: a list with an entry for each track to predict."
        )
    model, test = folder / "model.py", folder / "test_model.py"
    way = task.file and task.file.resolve().relative_to(folder.resolve(), walk_up=True)
    named = f"HERE / {json.dumps(way.as_posix())}" if way else json.dumps(task.name)
    code = starter.read_text(encoding="utf-8")
    with new_file(test) as draft:
        # An untouched starter with no test is what a killed run left.
        if test.exists() or (model.exists() and model.read_bytes() != code.encode()):
            raise InputError(
                f"{model if model.exists() else test} exists already. Name another folder."
            )
        draft.write_text(_TEST.format(task=named), encoding="utf-8", newline="\n")
        write_text(model, code)
    run = ["seqbench", "run", task.address, f"{model}:MyModel", "-o", "predictions.csv"]
    say(f"Run it:   {shlex.join(run)}\nCheck it: {shlex.join(['python', str(test)])}")
    return model
