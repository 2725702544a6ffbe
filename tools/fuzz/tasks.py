"""Task files, with the tables and logs that they name."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

import polars as pl
import tomli_w

import seqbench
from seqbench.benchmarks.catalogue import KINDS, TASKS, find_task
from seqbench.benchmarks.gold import Gold
from seqbench.benchmarks.task_file import KEYS
from tools.fuzz.case import Case, Files, require
from tools.fuzz.datasets import checked_rows
from tools.fuzz.mutations import parquet
from tools.fuzz.predictions import tables_of
from tools.fuzz.tables import names, shuffled, written
from tools.fuzz.values import TEXTS

type Study = tuple[dict[str, Any], dict[str, pl.DataFrame]]

_WORDS = (
    *("id", "label", "item", "text", "group", "fold", "split", "author", "length", "domain"),
    *("train", "dev", "test", "items", "rows", "accuracy", "mrr", "time", "user", "title", "grade"),
    *("", ".", "~nobody-here/rows", "a\0b", "x" * 300, "lab/rows@main", "1.0.0#0", "_line"),
)
_OPTIONS = (
    {"slices": ["author"]},
    {"split_by": "author"},
    {"group": "author"},
    {"cross_validated": True},
    {"inputs": ["text", "length"], "numbers": ["length"]},
    {"inputs": ["review"], "columns": {"review": "text"}},
    {"hidden_labels": True, "version": 2},
)
_CLOCKS = ("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M", "%d %b %Y %H:%M", "%j%H")


def _of_tables(random: Random) -> Study:
    kind = random.choice(KINDS)
    rows, _ = tables_of(kind, names(random, 24, "row"), random)
    number = pl.col("id").rank("dense")
    rows = rows.with_columns(
        text=pl.format("Text {}", number), author=pl.format("a{}", number % 12), length=number / 2
    )
    keys: dict[str, Any] = {"kind": kind, "files": "rows", "inputs": ["text"]}
    for option in random.sample(_OPTIONS, random.randrange(3)):
        keys |= option
    if kind == "scores":
        keys |= random.choice(({}, {"positive": "1"}, {"unit_column": "author"}))
    split = (number % 3).replace_strict({0: "train", 1: "valid", 2: "Test"})
    if (chance := random.random()) < 0.2:
        parts = {"rows": rows.filter(number > 8), "held": rows.filter(number <= 8)}
        return keys | {"files": {"train": "rows", "test": "held"}}, parts
    if chance < 0.75:
        rows = rows.with_columns(split=split, fold=number % 4)
    return keys, {"rows": rows.drop("id") if kind != "lists" and random.random() < 0.3 else rows}


def _of_a_log(random: Random) -> Study:
    base = random.choice(("recs/movielens-next", "recs/movielens-100k", "papers/vispub-citations"))
    users, items, count = names(random, 10, "user"), names(random, 18, "film"), 10
    if random.random() < 0.2:
        base, count = "recs/douban-cold-start", 18
    pairs = [(user, item) for user in users for item in random.sample(items, count)]
    log = pl.DataFrame(random.sample(pairs, len(pairs)), ["user", "item"], orient="row")
    times = pl.Series(datetime(2024, 1, 11) + timedelta(hours=3 * at) for at in range(len(log)))
    log = log.with_columns(
        time=random.choice((times.dt.epoch("ms"), times.dt.strftime(random.choice(_CLOCKS)))),
        domain=pl.when(pl.col("item") == items[1]).then(pl.lit("a")).otherwise(pl.lit("b")),
    )
    keys = {"base": base, "interactions": "rows"}
    if base.startswith("papers"):
        log = log.select("item", pl.col("time").first().over("user"), id="user", title="user")
        return keys, {
            "rows": log
            if random.random() < 0.5
            else log.group_by("id", "time").agg("item").sort("id")
        }
    if base.endswith("start"):
        return keys, {"rows": log}
    row = pl.int_range(pl.len())
    log = log.with_columns(
        rating=row % 5 + 0.5, taken=row % 7 > 0, context=pl.format("{}", row % 2)
    )
    about = pl.DataFrame({"item": items, "title": items, "genres": "a|b", "year": 1999})
    tables = {"rows": log.drop(random.sample(("rating", "taken", "context"), 1)), "items": about}
    return (keys | {"items": "items"}, tables) if random.random() < 0.5 else (keys, {"rows": log})


def _odd_key(random: Random) -> dict[str, Any]:
    """Mostly of the key's own type, since any other is refused at once."""

    def word() -> str:
        return random.choice(random.choice((_WORDS, _WORDS, TEXTS)))

    key = random.choice(list(KEYS))
    words = [word() for _ in range(random.randrange(3))]
    by_form = {
        "text in": random.choice(list(TASKS.own)) if key == "base" else word(),
        "a list": words,
        "true or": random.random() < 0.5,
        "a whole": random.choice((0, -1, 3, 2**63, 10**400)),
        "a number": random.choice((0.5, float("nan"), float("inf"))),
        "a table of": {name: word() for name in words},
        "a table with": {word(): words},
    }
    fitting = [by_form[start] for start in by_form for form in KEYS[key] if form.startswith(start)]
    return {key: random.choice(fitting if random.random() < 0.9 else list(by_form.values()))}


def sound(random: Random) -> Case:
    keys, tables = random.choice((_of_tables, _of_tables, _of_a_log))(random)
    if "kind" in keys and random.random() < 0.15:
        base = random.choice([name for name in TASKS.own if TASKS[name].kind.name == keys["kind"]])
        keys = {"base": base} | {key: keys[key] for key in keys if key != "kind"}
    for _ in range(random.choice((0, 0, 0, 1, 1, 2))):
        keys = keys | _odd_key(random)
    file = {"task.toml": tomli_w.dumps({"name": "lab/fuzzed"} | keys).encode()}
    files = {name: written(shuffled(rows, random), random) for name, rows in tables.items()}
    # Parquet keeps its types, so a column of numbers would be another input there.
    is_typed = any(content.startswith(b"PAR1") for content in files.values())
    twin = {
        name: rows.with_columns((~pl.selectors.nested()).cast(pl.String))
        for name, rows in tables.items()
    }
    return Case(file | files, {}, {} if is_typed else file | {n: parquet(twin[n]) for n in twin})


def twin_of(case: Case) -> Files:
    return {}


def read(folder: Path, options: dict[str, Any]) -> object:
    task = find_task(folder / "task.toml")
    fingerprints = checked_rows(task.built().folder)
    require(task.kind.target not in seqbench.inputs(task).columns, "models see the answer")
    Gold(task)
    return fingerprints
