"""Saved models: JSON and safetensors, so that opening one never runs code."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import safetensors
import safetensors.numpy
lazy import polars.testing

from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.model import Context, Model
from seqbench.baselines.own_code import Found, ModelName, find_model
from seqbench.baselines.settings import parse_settings
from seqbench.benchmarks.catalogue import DEMO_TASKS, TASKS
from seqbench.core.errors import InputError, quoted
from seqbench.core.extras import require_extra
from seqbench.core.formats import read_versioned
from seqbench.core.progress import say
from seqbench.core.seals import file_hash
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import new_folder, settle
lazy from seqbench.benchmarks.task_file import declared_task

FORMAT = 1
_DESCRIPTION, _WEIGHTS, _SCHEMA = "model.json", "model.safetensors", "inputs.parquet"
FILES = (_DESCRIPTION, _WEIGHTS, _SCHEMA)
_ARRAY = "$array"
_DAMAGED = (KeyError, TypeError, OSError, safetensors.SafetensorError, pl.exceptions.PolarsError)


def _serialised(model: Model[Any]) -> tuple[Any, dict[str, Any]]:
    """`learned` as JSON values, with each array replaced by its name, and those arrays."""
    arrays: dict[str, Any] = {}

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf":
            raise TypeError(f"it holds a {type(value).__name__}")
        arrays[name := str(len(arrays))] = np.asarray(value, order="C")
        return {_ARRAY: name}

    return json.loads(json.dumps(model.learned, default=set_aside)), arrays


def _restored(learned: Any, arrays: Mapping[str, Any]) -> Any:
    return json.loads(
        json.dumps(learned),
        object_hook=lambda value: arrays[value[_ARRAY]] if value.keys() == {_ARRAY} else value,
    )


def size_in_bytes(model: Model[Any]) -> int | None:
    """None if what it learned cannot be saved."""
    try:
        learned, arrays = _serialised(model)
    except TypeError:
        return None
    return len(json.dumps(learned)) + sum(array.nbytes for array in arrays.values())


def agree(a: pl.Series, b: pl.Series) -> bool:
    """Whether two sets of answers are the same, but for rounding."""
    try:
        polars.testing.assert_series_equal(a, b, check_dtypes=False, abs_tol=1e-4)
    except AssertionError:
        return False
    return True


def why_unsaveable(model: Model[Any], answer: Callable[[Model[Any]], pl.Series]) -> str | None:
    """Tries a copy that has nothing but what would be saved."""
    rule = "Keep all that predict needs in self.learned, as JSON values and NumPy arrays of numbers"
    copy = type(model)(model.settings, Context(model.context.task, model.context.seed))
    try:
        copy.learned = _restored(*_serialised(model))
        same = agree(answer(copy), answer(model))
    except Exception as error:  # the user's code, run without what it counted on
        return f"{rule}: {error} ({type(error).__name__})."
    return None if same else f"{rule}: a saved copy gives other answers."


def check_destination(folder: Path) -> None:
    """Saving replaces the whole folder, so it must hold nothing but an earlier model."""
    if folder.exists() and (
        not folder.is_dir() or {path.name for path in folder.iterdir()} not in (set(), set(FILES))
    ):
        raise InputError(f"{folder} holds other things than a saved model. Save to a new folder.")


def save_model(
    model: Model[Any], name: str, inputs: pl.DataFrame, folder: Path, **more: object
) -> None:
    """`more` holds further keys of the description: `code` and `results`."""
    learned, arrays = _serialised(model)
    task = model.context.task
    description = {
        "format": FORMAT,
        "task": task.name,
        **({"declaration": dict(task.declaration)} if task.file else {}),
        "model": name,
        "seed": model.context.seed,
        "settings": asdict(model.settings),
        **{key: value for key, value in more.items() if value},
        "learned": learned,
    }
    with new_folder(folder, replace=True) as draft:
        safetensors.numpy.save_file(arrays, draft / _WEIGHTS)
        write_table(inputs.clear(), draft / _SCHEMA)
        description["sha256"] = {name: file_hash(draft / name) for name in (_WEIGHTS, _SCHEMA)}
        (draft / _DESCRIPTION).write_text(json.dumps(description), encoding="utf-8")
        shutil.copymode(draft / _DESCRIPTION, draft / _WEIGHTS)  # safetensors lets no one else read
        check_destination(folder)


def description_of(folder: Path) -> dict[str, Any]:
    settle(folder)
    return read_versioned(folder / _DESCRIPTION, "saved model", FORMAT)


def check_whole(folder: Path, description: Mapping[str, Any]) -> None:
    """Also sees a model that was saved anew while it was read. Older ones list no hashes."""
    hashes = description.get("sha256")
    for name in (_WEIGHTS, _SCHEMA):
        if not (folder / name).is_file():
            raise InputError(f"{folder} holds no whole saved model: it lacks {name}.")
        if isinstance(hashes, dict) and hashes.get(name) != file_hash(folder / name):
            raise InputError(f"{folder} holds no whole saved model: {name} has changed.")


def _model_of(description: Mapping[str, Any], folder: Path, code: ModelName | None) -> Found:
    """What is stored can only pick a listed model. A file is run only if the user names it."""
    if "code" not in description:
        if code is not None:
            raise InputError(f"{folder} holds a listed model, so leave out --code.")
        return Found(description["model"], MODELS[description["model"]])
    saved = description["code"]
    if code is None:
        raise InputError(
            f"{folder} holds what the class {quoted(saved['class'])} learned, and no code. If you "
            "have that class and trust it, name it: --code path/to/model.py:Class"
        )
    found = find_model(code)
    if found.type.__name__ != saved["class"]:
        raise InputError(f"{folder} was saved by {quoted(saved['class'])}, not by {found.name}.")
    if len({about["sha256"] for about in (saved, found.code or {}) if "sha256" in about}) > 1:
        say(f"The file of {found.name} has changed since this model was saved.")
    return found


def _refuse_enclosed_parts(settings: Mapping[str, object], folder: Path) -> None:
    """A spaCy pipeline is as good as code, so none may come along with a model."""
    for key, value in settings.items():
        path = Path(value) if isinstance(value, str) and value else None
        if path and path.is_dir() and path.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"The setting {quoted(key)} names a folder inside {folder}, which seqbench does "
                "not open. If you trust it, move it out and give its new path in model.json."
            )


def load_model(folder: Path, code: ModelName | None = None) -> tuple[Model[Any], pl.Schema]:
    """The model, and the columns that it was trained on."""
    description = description_of(folder)
    try:
        arrays = safetensors.numpy.load_file(folder / _WEIGHTS)
        schema = pl.scan_parquet(folder / _SCHEMA, glob=False).collect_schema()
        check_whole(folder, description)
        model_type = _model_of(description, folder, code).type
        if model_type.extra:
            require_extra(model_type.extra, f"The model {description['model']}")
        # A user's own task is kept with the model, which then opens without the task's data.
        own, name = description.get("declaration"), description["task"]
        tasks = DEMO_TASKS if name in DEMO_TASKS.own else TASKS
        task = declared_task(own, folder / _DESCRIPTION) if own else tasks[name]
        _refuse_enclosed_parts(description["settings"], folder)
        model = model_type(
            parse_settings(model_type.settings_type, description["settings"]),
            Context(task, description["seed"]),
        )
        model.learned = _restored(description["learned"], arrays)
    except _DAMAGED as error:
        raise InputError(f"{folder} holds no whole saved model: {error}") from error
    return model, schema
