"""One input of a parser, and what every target provides."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, Protocol, cast

type Files = dict[str, bytes]

TARGETS = ("predictions", "loaders", "gaze", "pages", "tasks", "inputs")


class WrongResultError(Exception):
    """The parser accepted its input, and what it made of it cannot be right."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise WrongResultError(otherwise)


@dataclass(frozen=True)
class Case:
    files: Files
    options: dict[str, Any] = field(default_factory=dict)
    #: The same data in another form or order, which must give the same result.
    twin: Files = field(default_factory=dict)
    #: Whether the twin is in a form that leaves no doubt, so that its refusal must be matched too.
    twin_is_plain: bool = False

    def save(self, folder: Path) -> None:
        write_files(folder / "files", self.files)
        write_files(folder / "twin", self.twin)
        about = {"options": self.options, "twin_is_plain": self.twin_is_plain}
        (folder / "case.json").write_text(json.dumps(about))

    @classmethod
    def load(cls, folder: Path) -> Case:
        about = json.loads((folder / "case.json").read_text())
        return cls(read_files(folder / "files"), twin=read_files(folder / "twin"), **about)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read_files(folder: Path) -> Files:
    paths = filter(Path.is_file, sorted(folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Target(Protocol):
    """A module of this package."""

    def sound(self, random: Random) -> Case:
        """A case as a user might have it, before any damage."""

    def twin_of(self, case: Case) -> Files:
        """For damaged files: others that must give the same result, if there are any."""

    def read(self, folder: Path, options: dict[str, Any]) -> object:
        """Parses the files, checks what must hold of any result, and returns it."""


def target_named(name: str) -> Target:
    return cast(Target, import_module(f"{__package__}.{name}"))
