"""Writes that happen whole or not at all."""

import errno
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

from seqbench.core.errors import InputError
from seqbench.core.paths import user_path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.seqbench.{ending}")


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _undo(target: Path, former: Path, draft: Path) -> None:
    if former.exists() and not target.exists():
        former.rename(target)
    _remove(former)
    _remove(draft)


def lack_of_room(error: BaseException | None) -> int | None:
    """The error number, if a full disk is the cause. Libraries wrap it in errors of their own."""
    while error:
        named = re.search(r"(?:\[Errno|\(os error) (\d{1,3})\b", str(error))
        if named and int(named[1]) in _NO_ROOM:
            return int(named[1])
        error = error.__context__
    return None


@contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    """Keeps other writers from `target`, and undoes what a killed or failed one left half done."""
    draft, former, lock = (_beside(target, end) for end in ("partial", "former", "lock"))
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock):
        try:
            _undo(target, former, draft)
            yield draft
        except Exception as error:
            if number := lack_of_room(error):
                raise OSError(number, os.strerror(number), str(target)) from error
            raise
        finally:
            _undo(target, former, draft)
            with suppress(PermissionError):  # on Windows, filelock removes it
                lock.unlink(missing_ok=True)


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `target` if the block ends well."""
    with _drafting(target) as draft:
        yield draft
        _flush(draft)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)  # a private file stays private
        draft.replace(target)


@contextmanager
def new_folder(target: Path, *, replace: bool = False) -> Iterator[Path]:
    """Yield a scratch folder that becomes `target` if the block ends well."""
    with _drafting(whole := target.resolve()) as draft:
        draft.mkdir()
        yield draft
        for path in draft.rglob("*"):
            if path.is_file():
                _flush(path)
        if not replace:
            check_unused(target)
        if whole.exists():
            whole.rename(_beside(whole, "former"))
        draft.rename(whole)


def settle(folder: Path) -> None:
    """For a reader: brings back a folder that a killed writer had moved aside."""
    if _beside(whole := folder.resolve(), "former").exists() and not whole.exists():
        with _drafting(whole):
            pass


def check_unused(out: str | Path | None) -> None:
    path = None if out is None else user_path(out)
    if path and path.exists() and (path.is_file() or any(path.iterdir())):
        raise InputError(f"{out} is not empty. Name a new folder.")


def copy_to_new(folder: Path, out: str | Path | None) -> Path:
    """The copy, or with no `out` the folder itself."""
    if out is None:
        return folder
    check_unused(out)
    with new_folder(target := user_path(out)) as draft:
        shutil.copytree(folder, draft, dirs_exist_ok=True)
    return target


@contextmanager
def locked(folder: Path, ours: str = "") -> Iterator[None]:
    """Hold `folder` against other writers, and undo what a killed one left half done.

    In a folder that may hold a user's files, `ours` names the one part that is cleared up.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        for left in list((folder / ours).rglob(".*.*.*")):
            name, _, ending = left.name[1:].rsplit(".", 2)
            if ending in ("former", "partial", "lock"):
                former = left if ending == "former" else left.with_suffix(".former")
                _undo(left.parent / name, former, left)
        yield


def write_text(target: Path, text: str) -> None:
    with new_file(target) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def json_text(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def write_json(target: Path, value: object) -> None:
    write_text(target, json_text(value))
