"""An entry on disk: `results/<task>/<name>/` with its description and a predictions file a run."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import CheckFailedError, InputError, quoted
from seqbench.core.formats import read_versioned
from seqbench.core.seals import file_hash
from seqbench.core.spool import Spool
from seqbench.core.tables.writer import write_table
from seqbench.core.writes import write_json
from seqbench.leaderboard.credit import Credit

FORMAT = 1
MAX_NAME_LENGTH = 100
MAX_RUNS = 100
MAX_DEPTH = 20
MAX_DESCRIPTION_BYTES = 1_000_000
DESCRIPTION = "entry.json"
_NAME_RULE = f"A name is one line of 1 to {MAX_NAME_LENGTH} characters"

type Runs = Sequence[tuple[pl.DataFrame, Mapping[str, Any]]]


def _is_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= MAX_NAME_LENGTH and name.isprintable()


def folder_name(name: str) -> str:
    """A name is never a path: only its letters and digits are kept, or else a hash stands in."""
    if not _is_name(name):
        raise InputError(f"{_NAME_RULE}: {quoted(name)}.")
    if re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        return name
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", name).lower())
    return "-".join([*words, hashlib.sha256(name.encode()).hexdigest()[:6]])[-MAX_NAME_LENGTH:]


def _plain(value: object) -> Any:
    """As strict JSON and UTF-8 can hold it: with null for NaN, and no half characters."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    return json.loads(text, parse_constant=lambda _: None)


def _read_description(file: Path) -> dict[str, Any]:
    if file.is_symlink() or file.stat().st_size > MAX_DESCRIPTION_BYTES:
        raise InputError(f"{file} must be a plain file of {MAX_DESCRIPTION_BYTES:,} bytes at most.")
    stored: dict[str, Any] = _plain(read_versioned(file, "entry", FORMAT))
    if _depth(stored) > MAX_DEPTH:
        raise ValueError(f"it is nested over {MAX_DEPTH} deep")
    if not 0 < len(stored["runs"]) <= MAX_RUNS:
        raise ValueError(f"it must list 1 to {MAX_RUNS} runs")
    for run in stored["runs"]:
        if not re.fullmatch(r"predictions-\d+\.csv\.gz", run["file"]) or "sha256" not in run:
            raise ValueError("each run needs its predictions-N.csv.gz and that file's sha256")
    if not _is_name(stored["name"]):
        raise ValueError(_NAME_RULE)
    return stored


def _depth(value: object) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0


@dataclass(frozen=True)
class Entry:
    folder: Path
    name: str
    task: str
    #: The dataset, version and fingerprint that the predictions are for.
    data: str
    split: str
    #: None where the entry does not say.
    task_version: int | None
    submitted: str
    credit: Credit
    #: For each run, its file and SHA-256, and how it was made if that is known.
    runs: list[dict[str, Any]]
    #: For a user's own task, the way from the entry's folder to its file.
    task_file: str = ""
    #: Whether it is one of seqbench's own, shown on another board.
    bundled: bool = False

    @classmethod
    def open(cls, folder: Path) -> Entry:
        file = folder / DESCRIPTION
        try:
            stored = _read_description(file)
            return cls(
                folder,
                name=stored["name"],
                task=str(stored["task"]),
                data=str(stored["data"]),
                split=str(stored["split"]),
                task_version=stored.get("task_version"),
                submitted=str(stored.get("submitted", "")),
                credit=Credit.of(stored),
                runs=stored["runs"],
                task_file=str(stored.get("task_file", "")),
            )
        except InputError:
            raise
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"{file} is damaged: {error!r}") from error

    @property
    def digest(self) -> str:
        """Equal for entries of the same predictions."""
        return "+".join(str(run["sha256"]) for run in self.runs)

    def repeats(self, other: Entry) -> bool:
        return (self.runs, self.credit) == (other.runs, other.credit)

    def find_task(self) -> Task:
        task = find_task(self.folder / self.task_file if self.task_file else self.task)
        if task.name != self.task:
            raise CheckFailedError(
                f"{self.folder} is for {quoted(self.task)}, and its task file is for {task.name}."
            )
        if task.file and task.file.resolve().is_relative_to(self.folder.resolve()):
            raise CheckFailedError(f"{self.folder} brings its own task file, which no entry may.")
        return task

    def misfit(self, task: Task, data: str, split: str) -> str | None:
        """Says so if it was made for other rows or rules. Metrics may change: all are rescored."""
        version = task.version if self.task_version is None else self.task_version
        own = f"task:{self.task}@{version}|data:{self.data}|split:{self.split}"
        wanted = f"task:{task.name}@{task.version}|data:{data}|split:{split}"
        if own == wanted:
            return None
        return f"{self.folder} is for {quoted(own, 200)}, not for {quoted(wanted, 200)}."

    def files(self) -> list[Path]:
        paths = [self.folder / run["file"] for run in self.runs]
        for path, run in zip(paths, self.runs, strict=True):
            if path.is_symlink() or not path.is_file() or file_hash(path) != run["sha256"]:
                raise CheckFailedError(f"{path} is missing or was changed after it was submitted.")
        return paths


def read_predictions(file: Path) -> pl.DataFrame:
    """Only as `write_entry` stores them: a submitted file meets no other parser."""
    spool = Spool.open(file).decompressed()
    with suppress(pl.exceptions.PolarsError):
        if spool.head(3) == b"id,":
            return pl.read_csv(spool.path, infer_schema=False, glob=False)
    raise CheckFailedError(f"{file} is not a table that seqbench submit wrote.")


def entries_under(folder: Path) -> list[Entry]:
    found = (path.parent for path in sorted(folder.rglob(DESCRIPTION)))
    return [Entry.open(entry) for entry in found if not entry.name.startswith(".")]


def write_entry(
    folder: Path, name: str, task: Task, data: str, credit: Credit, runs: Runs
) -> Entry:
    records = []
    for number, (predictions, record) in enumerate(runs, 1):
        file = folder / f"predictions-{number}.csv.gz"
        write_table(predictions, file)
        records.append({**record, "file": file.name, "sha256": file_hash(file)})
    description = {
        "format": FORMAT,
        "name": name,
        "task": task.name,
        "task_version": task.version,
        "data": data,
        "split": task.splits[0],
        "submitted": datetime.now(UTC).isoformat(timespec="milliseconds"),
        **{key: value for key, value in vars(credit).items() if value or key == "notes"},
        "runs": records,
    }
    if task.file:
        way = task.file.resolve().relative_to(folder.resolve(), walk_up=True)
        description["task_file"] = way.as_posix()
    write_json(folder / DESCRIPTION, _plain(description))
    return Entry.open(folder)
