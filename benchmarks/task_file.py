"""A user's own task: a short TOML file on plain files, a built dataset or one on the Hub."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

lazy import tomli_w

from seqbench.benchmarks.catalogue import DEMO_TASKS, KINDS, TASKS
from seqbench.benchmarks.own_data import SOURCE_KEYS, named_paths, own_dataset
from seqbench.benchmarks.task import FOLD, Task
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.paths import user_path
from seqbench.core.spool import Spool
from seqbench.core.writes import write_text
from seqbench.loaders.dataset import MANIFEST, TASK_FILE, Dataset
from seqbench.loaders.own import own_loader

FORMAT = 1
MAX_BYTES = 1 << 20
_TEXT, _TEXTS, _FLAG = "text in quotes", "a list of texts", "true or false"
_WHOLE, _TABLE = "a whole number", "a table of texts"
_NUMBER = "a number with decimals"
_LISTS = "a table with a list of texts for each group"
#: The keys that are fields of `Task`, with the forms that each may have.
_FIELDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("name", "summary", "pin", "group", "unit", "unit_column"), (_TEXT,)),
    **dict.fromkeys(("inputs", "splits", "slices", "shown", "notes"), (_TEXTS,)),
    **dict.fromkeys(("cross_validated", "rows_alone", "hidden_labels"), (_FLAG,)),
    "version": (_WHOLE,),
}
KEYS: dict[str, tuple[str, ...]] = _FIELDS | {
    **dict.fromkeys(("base", "kind", "dataset", "hub", "config"), (_TEXT,)),
    **dict.fromkeys(("interactions", "items"), (_TEXT,)),
    "liked_from": (_WHOLE, _NUMBER),
    **dict.fromkeys(("positive", "split_by", "licence", "citation"), (_TEXT,)),
    **dict.fromkeys(("made_up", "may_redistribute"), (_FLAG,)),
    "format": (_WHOLE,),
    "files": (_TEXT, _TABLE),
    "columns": (_TABLE,),
    "numbers": (_TEXTS,),
    "labels": (_TEXTS, _LISTS),
}


def _form(value: object) -> str | None:
    if isinstance(value, list):
        return _TEXTS if all(isinstance(item, str) for item in value) else None
    if isinstance(value, dict):
        forms = frozenset(map(_form, value.values()))
        return _TABLE if forms <= {_TEXT} else _LISTS if forms == {_TEXTS} else None
    if isinstance(value, int | float) and not abs(value) < 2**63:  # TOML's limit; also NaN
        return None
    return {str: _TEXT, bool: _FLAG, int: _WHOLE, float: _NUMBER}.get(type(value))


def _check_keys(keys: Mapping[str, Any], file: Path) -> None:
    if _form(keys.get("format")) == _WHOLE and keys["format"] > FORMAT:
        raise InputError(
            f"{file} is a task file of format {keys['format']}, and this seqbench reads up to "
            f"format {FORMAT}. Upgrade seqbench."
        )
    for key, value in keys.items():
        if key not in KEYS:
            raise InputError(f"{file} has an unknown key {quoted(key)}. Use {listed(KEYS, 40)}.")
        if _form(value) not in KEYS[key]:
            raise InputError(f"In {file}, {key} must be {', or '.join(KEYS[key])}.")
    if "dataset" in keys and keys.keys() & {"files", "hub"}:
        raise InputError(f"{file} has two sources of rows. Keep dataset, or else files and hub.")
    if "interactions" in keys and keys.keys() & {"dataset", "files", "hub"}:
        raise InputError(f"{file} has two sources of rows. Keep interactions, or take it out.")
    if "items" in keys and "interactions" not in keys:
        raise InputError(f"In {file}, items goes with interactions.")
    if keys.get("version", 1) < 1:
        raise InputError(f"In {file}, version must be 1 or more.")
    if "hub" in keys and "@" not in keys["hub"]:
        raise InputError(f'{file} must name a revision, as in: hub = "{keys["hub"]}@main"')
    name = keys.get("name", "")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,59}/[a-z0-9][a-z0-9_.-]{0,59}", name):
        raise InputError(f'{file} needs a name in lower case, such as name = "lab/my-study".')
    if name in TASKS.own or name in DEMO_TASKS.own:
        raise InputError(f"{file} takes the name of seqbench's own {name}. Choose another.")
    if ("base" in keys) == ("kind" in keys) or keys.get("kind", KINDS[0]) not in KINDS:
        raise InputError(f"{file} needs either a task as its base, or a kind: {listed(KINDS)}.")


def declared_task(keys: Mapping[str, Any], file: Path) -> Task:
    """The task that the keys of `file` declare, without its dataset."""
    _check_keys(keys, file)
    base = TASKS[keys.get("base") or f"custom/{keys['kind']}"]
    fields: dict[str, Any] = {"pin": "", "notes": (), "reported": (), "ordered_splits": ()}
    if "kind" in keys:
        fields["summary"] = ""
    fields |= {k: tuple(v) if isinstance(v, list) else v for k, v in keys.items() if k in _FIELDS}
    if "labels" in keys:
        labels = keys["labels"] if isinstance(keys["labels"], dict) else {"": keys["labels"]}
        # The mean F1 of labels that this task lacks would be 0.
        is_kept = set(base.rules.averaged) <= set(labels.get("", ()))
        fields["rules"] = replace(base.rules, labels=labels, averaged=base.rules.averaged * is_kept)
    if base.folds == "period":
        raise InputError(
            f"{base.name} cannot be the base of {file}. To train on the past, use a split column."
        )
    inputs = fields.get("inputs", base.inputs)
    fields |= {} if base.strata in inputs else {"strata": None}
    fields |= (
        {}
        if "domain" in inputs and keys.get("split_by", "domain") == "domain"
        else {"folds": "chance"}
    )
    if unknown := [key for key in fields.get("shown", ()) if key not in base.kind.metrics]:
        raise InputError(f"{file} shows {listed(unknown)}. Use {listed(base.kind.metrics, 40)}.")
    return replace(base, dataset=None, file=file, declaration=keys, **fields)


def _on(task: Task, dataset: Dataset) -> Task:
    """Takes what the file leaves unsaid from the dataset, and holds the rest against it."""
    splits = task.splits
    if "splits" not in task.declaration:
        splits = tuple(split for split in splits if split in dataset.fingerprints)
    if not splits or not set(splits) <= dataset.fingerprints.keys():
        raise InputError(
            f"{task.file} scores {listed(task.splits)}, and its dataset has the splits "
            f"{listed(dataset.fingerprints)}."
        )
    if task.kind.target in task.inputs:
        raise InputError(f"{task.file} shows models the answer: take {task.kind.target} out.")
    named = [task.kind.target, *task.inputs, *task.kind.context, task.group, task.unit_column]
    task = replace(task, dataset=own_loader(dataset), pin=task.pin or dataset.pin, splits=splits)
    columns = task.scan(splits[0]).collect_schema().names()
    if lacking := [c for c in [*named, task.cross_validated and FOLD] if c and c not in columns]:
        raise InputError(f"{task.file} needs {listed(lacking)}; its dataset has {listed(columns)}.")
    # A base task may teach from columns that a user's tables do not have.
    return replace(task, taught=tuple(name for name in task.taught if name in columns))


def _keys_in(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ValueError("the limit is 1 MiB.")
        spool = Spool.open(file).as_utf8()
        return tomllib.loads(spool.path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{file} cannot be read as a task file: {error}") from error


def files_of(task: Task) -> list[Path]:
    """The user's own tables that a task's file names, which no output may replace."""
    keys = _keys_in(task.file) if task.file else {}
    if not task.file or "hub" in keys or not keys.keys() & {"files", "interactions"}:
        return []
    return list(named_paths(declared_task(keys, task.file)).values())


def read_task_file(file: Path) -> Task:
    keys = _keys_in(file)
    task = declared_task(keys, file)
    if not keys.keys() & {"files", "hub", "interactions"}:
        if "dataset" not in keys and not (file.parent / MANIFEST).exists():
            raise InputError(f'{file} must say where its rows are, as in: files = "reviews.csv"')
        return _on(task, Dataset.open(file.parent / user_path(keys.get("dataset", "."))))
    dataset, own = own_dataset(task, partial(declared_task, file=file))
    return _on(
        declared_task({**own, **({"hub": keys["hub"]} if "hub" in keys else {})}, file), dataset
    )


def write_portable(task: Task, folder: Path) -> Path:
    """The task's file as it reads beside its dataset, wherever the two are taken."""
    keys = {key: value for key, value in task.declaration.items() if key not in SOURCE_KEYS}
    write_text(folder / TASK_FILE, tomli_w.dumps({"format": FORMAT} | keys | {"pin": task.pin}))
    return folder / TASK_FILE


def write_task_file(folder: Path, **keys: Any) -> Path:
    """Declares a task on the dataset in `folder`, pinned to its rows."""
    dataset, file = Dataset.open(folder), folder / TASK_FILE
    keys = tomllib.loads(tomli_w.dumps({"format": FORMAT, **keys}))  # tuples become lists
    write_text(file, tomli_w.dumps(keys | {"pin": _on(declared_task(keys, file), dataset).pin}))
    return file
