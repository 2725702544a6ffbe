"""A model as its user names it: by a listed name, as a class, or as `path/to/model.py:Class`."""

import hashlib
import inspect
import re
import sys
import traceback
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from seqbench.baselines.catalogue import MODELS
from seqbench.baselines.model import Model
from seqbench.baselines.settings import check_settings_type
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.paths import user_path

type ModelName = str | Path | type[Model[Any]]

_IN_A_FILE = re.compile(r"(?P<file>.+\.py)(:(?P<name>.*))?")


@dataclass(frozen=True)
class Found:
    name: str
    type: type[Model[Any]]
    #: For a model that has no listed name: its class, and its file's SHA-256 if it has a file.
    code: dict[str, str] | None = None


def _executed(file: Path, source: bytes, digest: str) -> ModuleType:
    """Runs the file as Python would a script, but not as `__main__`."""
    spec = spec_from_file_location(f"_seqbench_model_{digest[:16]}", file.absolute())
    assert spec
    assert spec.origin
    module = sys.modules[spec.name] = module_from_spec(spec)
    if (folder := str(file.absolute().parent)) not in sys.path:
        sys.path.append(folder)  # last, so that a neighbour never shadows a library of ours
    try:
        exec(compile(source, spec.origin, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == spec.origin]
        where = f"{file}, line {lines[-1]}," if lines else file
        raise InputError(f"{where} failed to load: {type(error).__name__}: {error}") from error
    return module


def _in_file(file: Path, name: str | None) -> tuple[Any, str]:
    if not file.is_file():
        raise InputError(f"There is no file {file}. Write a starter with: seqbench new DIR")
    source = file.read_bytes()
    module = _executed(file, source, digest := hashlib.sha256(source).hexdigest())
    models = [
        key
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Model)
        if value.__module__ == module.__name__
    ]
    if not name and len(models) == 1:
        name = models[0]
    if not name or not hasattr(module, name):
        raise InputError(
            f"Name a subclass of seqbench.Model, as in {file}:Class. The file defines "
            f"{listed(models) or 'none'}."
        )
    return getattr(module, name), digest


def _checked(model_type: Any, name: str) -> type[Model[Any]]:
    if not (isinstance(model_type, type) and issubclass(model_type, Model)):
        raise InputError(f"{quoted(name)} is not a subclass of seqbench.Model.")
    if inspect.isabstract(model_type):
        raise InputError(f"{name} lacks the methods {listed(model_type.__abstractmethods__)}.")
    if not hasattr(model_type, "kinds"):
        raise InputError(f'{name} must say what it fits, as in: kinds = ("labels",)')
    check_settings_type(model_type.settings_type, name)
    return model_type


def find_model(model: ModelName) -> Found:
    """May run a file, so `model` must come from the user and never from something stored."""
    if not isinstance(model, str | Path):
        name = getattr(model, "__name__", type(model).__name__ + "()")
        return Found(name, _checked(model, name), {"class": name})
    name = str(model)
    if not (match := _IN_A_FILE.fullmatch(name)):
        return Found(name, _checked(MODELS[name], name))
    model_type, digest = _in_file(user_path(match["file"]), match["name"])
    model_type = _checked(model_type, name)
    return Found(name, model_type, {"class": model_type.__name__, "sha256": digest})
