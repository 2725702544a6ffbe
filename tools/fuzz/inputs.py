"""What a user gives to `predict`: tables, transcripts, and a text a line."""

from pathlib import Path
from random import Random
from typing import Any

import polars as pl

from seqbench.baselines.own_inputs import own_inputs
from tools.fuzz.case import Case, Files, require
from tools.fuzz.mutations import parquet
from tools.fuzz.tables import names, written

_TEXT, _WORDS = pl.String(), pl.List(pl.String)
#: The inputs of a saved model, of which it needs the first.
_SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "claims": {"claim": _TEXT, "site": _TEXT, "speaker": _TEXT, "tags": _WORDS},
    "debates": {"text": _TEXT, "transcript": _TEXT, "line": pl.Int64(), "speaker": _TEXT},
    "replies": {"text": _TEXT, "depth": pl.Int64(), "weight": pl.Float64(), "late": pl.Boolean()},
    "rulings": {"sentences": _WORDS, "claim": _TEXT},
    "questions": {"text": _TEXT, "query": _TEXT, "candidates": _WORDS},
}


def _column(name: str, dtype: pl.DataType, count: int, random: Random) -> pl.Series:
    if dtype == _WORDS:
        return pl.Series(name, [names(random, 3, "Word ") for _ in range(count)])
    if dtype == _TEXT:
        return pl.Series(name, names(random, count, "We cut taxes by "))
    return pl.Series(name, random.choices(range(9), k=count)).cast(dtype)


def _plain(model: str, random: Random) -> Files:
    texts = names(random, random.randint(1, 8), "Taxes rose by ")
    if model == "questions":
        story = [f"{number} The fox ran ." for number in range(1, 21)]
        return {"rows.txt": "\n".join([*story, "21 XXXXX ran .\tfox\t\tfox|hen", ""]).encode()}
    name, line = random.choice(
        (("rows.txt", "{1}"), ("rows.txt", "ADAMS: {1}. (APPLAUSE)"), ("rows.tsv", "{0}\tA\t{1}"))
    )
    return {name: "\n".join(line.format(*pair) for pair in enumerate(texts, 1)).encode()}


def sound(random: Random) -> Case:
    model, count = random.choice([*_SCHEMAS]), random.randint(1, 8)
    options = {"model": model, "headlined": random.random() < 0.2}
    if random.random() < 0.3:
        return Case(_plain(model, random), options)
    needed, *others = (_column(*pair, count, random) for pair in _SCHEMAS[model].items())
    others += [_column(name, _TEXT, count, random) for name in ("id", "title")]
    rows = pl.DataFrame([needed, *random.sample(others, random.randint(1, len(others)))])
    return Case({"rows": written(rows, random)}, options, {"rows": parquet(rows)})


def twin_of(case: Case) -> Files:
    return {}


def read(folder: Path, options: dict[str, Any]) -> object:
    schema = pl.Schema(_SCHEMAS[options["model"]])
    source, needed = min(folder.iterdir(), default=folder), schema.names()[0]
    rows = own_inputs(source, schema, (needed,), headlined=options["headlined"])
    require(rows.schema == pl.Schema({"id": _TEXT, **schema}), "other columns than the model's")
    require(rows["id"].is_unique().all(), "a repeated id")
    require(not rows.select("id", needed).null_count().sum_horizontal().item(), "a blank")
    return rows.write_json()
