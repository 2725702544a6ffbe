"""The dataset of a task file that names plain files or a dataset on the Hub."""

import hashlib
import json
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import polars as pl
lazy import tomli_w

from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed
from seqbench.core.home import cache_folder
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.render import markdown_text
from seqbench.core.seals import file_hash, is_sealed, seal
from seqbench.core.tables.layout import snake_case
from seqbench.core.writes import locked, write_text
from seqbench.loaders.dataset import MANIFEST, TASK_FILE, Dataset
from seqbench.loaders.own import described_loader
from seqbench.loaders.splits import SPLIT_NAMES
lazy from seqbench.benchmarks.own_logs import log_splits
lazy from seqbench.benchmarks.own_splits import read_splits
lazy from seqbench.loaders.hub.address import Address
lazy from seqbench.loaders.hub.plain import files_by_split, matching
lazy from seqbench.loaders.hub.pulling import pull_for_task
lazy from seqbench.loaders.hub.snapshot import Snapshot
lazy from seqbench.loaders.writing import write_dataset

type Keys = dict[str, Any]
#: By split, where "" stands for a table that holds them all, or by one of `_LOG_KEYS`.
type Files = dict[str, list[Path]]

_LOG_KEYS = ("interactions", "items")
#: The keys that say where the rows are. They stay on this machine.
SOURCE_KEYS = ("dataset", "files", "hub", "config", *_LOG_KEYS)
#: Goes up whenever the same files can give other rows.
_READER = 2


def _named_files(task: Task) -> dict[str, str]:
    named = task.declaration["files"]
    if isinstance(named, str):
        return {"": named}
    splits = [SPLIT_NAMES.get(split, "") for split in named]
    if not splits or not all(splits) or len(set(splits)) < len(splits):
        raise InputError(f"In {task.file}, [files] has {listed(named)}. Use train, dev and test.")
    return dict(zip(splits, named.values(), strict=True))


def named_paths(task: Task) -> dict[str, Path]:
    """Of a task as its file declares it."""
    assert task.file
    said = task.declaration
    named = {key: said[key] for key in _LOG_KEYS if key in said} or _named_files(task)
    return {name: task.file.parent / user_path(path) for name, path in named.items()}


def _local_files(task: Task) -> Files:
    files = named_paths(task)
    if lacking := [path for path in files.values() if not path.is_file()]:
        raise InputError(f"{task.file} names {lacking[0]}, which is not a file.")
    return {split: [path] for split, path in files.items()}


def _hub_files(task: Task, snapshot: Snapshot) -> Files:
    if "files" in task.declaration:
        names = {s: matching(snapshot, [pattern]) for s, pattern in _named_files(task).items()}
    else:
        names = files_by_split(snapshot, task.declaration.get("config"))
    files = {split: snapshot.fetch(own) for split, own in names.items()}
    snapshot.remember()
    return files


def _column_keys(task: Task) -> Keys:
    """The task's keys with its columns as the dataset names them, in snake case."""
    said = task.declaration
    keys = {key: value for key, value in said.items() if key not in SOURCE_KEYS}
    keys["columns"] = {snake_case(name): own for name, own in said.get("columns", {}).items()}
    if "interactions" in said:
        return keys
    group = task.group or ("group" if task.kind.name == "ranking" else None)
    single = {"group": group, "unit_column": task.unit_column, "split_by": said.get("split_by")}
    keys |= {key: snake_case(name) for key, name in single.items() if name}
    several = {
        "inputs": [*task.inputs, *filter(None, [group])],
        "slices": said.get("slices", ()),
        "numbers": said.get("numbers", ()),
    }
    keys |= {key: list(dict.fromkeys(map(snake_case, names))) for key, names in several.items()}
    if not task.inputs and task.kind.name != "extracts":
        raise InputError(f'{task.file} must name what models may see, as in: inputs = ["text"]')
    if task.kind.name == "extracts":
        keys["inputs"] = list(dict.fromkeys(["sentences", *keys["inputs"]]))
    reserved = {"", "id", "fold", "split", task.kind.target}
    if taken := reserved & {*keys["inputs"], *(keys[key] for key in single if key in keys)}:
        raise InputError(
            f"{task.file} cannot use {listed(sorted(taken))} as an input or group: ids, splits "
            "and the answer are hidden from models."
        )
    if unseen := set(keys["numbers"]) - set(keys["inputs"]):
        raise InputError(f"{task.file} has {listed(unseen)} under numbers, but not under inputs.")
    if "positive" in said and task.kind.prediction != "score":
        raise InputError(f"In {task.file}, positive is for the kinds scores and ranking.")
    if "unit_column" in said and task.kind.name != "scores":
        raise InputError(f"In {task.file}, unit_column is for the kind scores. Use split_by.")
    return ({"unit": keys["unit_column"]} if "unit_column" in said else {}) | keys


def _features(rows: pl.DataFrame) -> dict[str, str]:
    return {name: str(dtype) for name, dtype in rows.schema.items()}


def _write(task: Task, files: Files, folder: Path) -> None:
    keys = dict(task.declaration)
    if "interactions" in files:
        splits, found = log_splits(task, *(files[key][0] for key in _LOG_KEYS if key in files))
        keys |= found
    else:
        splits = read_splits(task, files)
    loader = described_loader(
        name=task.name.replace("/", "-"),
        version=f"{task.version}.0.0",
        summary=markdown_text(task.summary),
        licence=markdown_text(keys.get("licence", "Not stated.")),
        may_redistribute=keys.get("may_redistribute", False),
        citation=markdown_text(keys.get("citation", "Not stated.")),
        notes=("The data is made up.",) * task.made_up + tuple(map(markdown_text, task.notes)),
        features=_features(next(iter(splits.values()))),
        side_tables={n: _features(splits[n]) for n in ("items", "others") if n in splits},
    )
    write_dataset(folder, loader, splits)
    if task.kind.name == "labels" and not task.rules.labels:
        keys["labels"] = sorted({label for rows in splits.values() for label in rows["label"]})
    write_text(folder / TASK_FILE, tomli_w.dumps(keys))
    seal(folder)
    say(", ".join(f"{split}: {len(rows):,} rows" for split, rows in splits.items()))


def own_dataset(task: Task, declare: Callable[[Keys], Task]) -> tuple[Dataset, Mapping[str, Any]]:
    """The dataset, made again whenever a file changes, and the task's keys on it."""
    if "hub" not in task.declaration:
        files = _local_files(task)
    else:
        snapshot = Snapshot.of(Address.parse(task.declaration["hub"]), refresh=False)
        if MANIFEST in snapshot.listing.hashes and "files" not in task.declaration:
            return pull_for_task(snapshot), task.declaration
        files = _hub_files(task, snapshot)
    if files.keys() == {"train"}:
        files = {"": files["train"]}
    if task.cross_validated and len(files) > 1 and "interactions" not in files:
        raise InputError(f"{task.file} is cross-validated, so it takes one table and no splits.")
    keys = _column_keys(task)
    hashes = {split: list(map(file_hash, paths)) for split, paths in files.items()}
    identity = json.dumps([_READER, keys, hashes], sort_keys=True)
    versions = cache_folder("own", task.name.replace("/", "--"))
    folder = versions / hashlib.sha256(identity.encode()).hexdigest()[:16]
    with locked(versions):
        if not is_sealed(folder):
            _write(declare(keys), files, folder)
        return Dataset.open(folder), tomllib.loads((folder / TASK_FILE).read_text("utf-8"))
