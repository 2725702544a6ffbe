"""Predictions and gold files: the six kinds in every form, and the shared tasks' own forms."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

import seqbench
from seqbench.benchmarks.catalogue import KINDS
from tools.fuzz.case import Case, Files, require
from tools.fuzz.mutations import gzipped, parquet, tarred, zipped
from tools.fuzz.tables import names, shuffled, upside_down, written
from tools.fuzz.values import TEXTS

type Pair = tuple[pl.DataFrame, pl.DataFrame]


def _score(random: Random) -> float:
    return random.choice((0.5, 2.0, -1.25, 5e-05, 3e-12, round(random.random(), 6)))


def _bits(random: Random, count: int) -> str:
    return "".join(random.choices("01", k=count))


def _sentence(random: Random) -> str:
    return " ".join(["The", *random.choices(("cat", "dog", "ran", "sat", *TEXTS[:40]), k=3), "up."])


def _lists(random: Random, ids: list[str]) -> Pair:
    items = names(random, 8, "item")
    gold = [(id_, item, random.randrange(3)) for id_ in ids for item in random.sample(items, 2)]
    listed = [(id_, item, _score(random)) for id_ in ids for item in random.sample(items, 3)]
    answers = pl.DataFrame(listed, ["id", "item", "score"], orient="row")
    if random.random() < 0.3:
        answers = answers.group_by("id", maintain_order=True).agg("item")
    return pl.DataFrame(gold, ["id", "item", "grade"], orient="row"), answers


def tables_of(kind: str, ids: list[str], random: Random) -> Pair:
    """Gold and predictions."""
    if kind == "lists":
        return _lists(random, ids)

    def column(make: Callable[[], object]) -> list[object]:
        return [make() for _ in ids]

    labels, groups = names(random, 3, "class"), names(random, 2, "part")
    gold: dict[str, Any] = {"label": column(lambda: random.randrange(2))}
    answers: dict[str, Any] = {"score": column(lambda: _score(random))}
    if kind == "labels":
        gold = {"label": column(lambda: random.choice(labels))}
        answers = {"label": random.choices(gold["label"], k=len(ids))}
    elif kind == "skips":
        gold = {"skips": column(lambda: _bits(random, random.choice((1, 5, 5, 10, 62))))}
        answers = {"skips": [_bits(random, len(skips)) for skips in gold["skips"]]}
    elif kind == "extracts":
        gold = {
            "sentences": column(lambda: [_sentence(random) for _ in range(4)]),
            "reference": column(lambda: _sentence(random)),
        }
        answers = {"picks": column(lambda: random.sample(range(4), random.randrange(1, 3)))}
    if kind == "ranking" or (kind == "labels" and random.random() < 0.5):
        gold["group"] = column(lambda: random.choice(groups))
    return pl.DataFrame({"id": ids, **gold}), pl.DataFrame({"id": ids, **answers})


def _of_a_kind(random: Random) -> Case:
    kind = random.choice(KINDS)
    ids = names(random, random.choice((1, 2, 3, 6, 6, 12, 12, 230)), "row")
    gold, answers = tables_of(kind, ids, random)
    if random.random() < 0.1:  # a fault that no form may hide
        answers = random.choice((answers[1:], pl.concat([answers, answers[-1:]])))
    plain = {"gold": parquet(gold), "answers": parquet(answers)}
    tables = {"gold": gold, "answers": answers}
    files = {name: written(shuffled(rows, random), random) for name, rows in tables.items()}
    by = random.choice((None, None, None, "position" if kind == "skips" else gold.columns[-1]))
    return Case(files, {"task": f"custom/{kind}", "by": by}, plain, twin_is_plain=True)


def _lines(rows: list[Any], separator: str = "\t") -> bytes:
    return "".join(separator.join(map(str, row)) + "\n" for row in rows).encode()


def _packed(name: str, files: Files, random: Random) -> Files:
    folder = {f"{name}/{path}": content for path, content in files.items()}
    return random.choice(
        (folder, folder, {f"{name}.zip": zipped(files)}, {f"{name}.tar.gz": gzipped(tarred(files))})
    )


def _trec(random: Random) -> tuple[str, Files]:
    pairs = [(query, f"d{number}") for query in ("q1", "q2") for number in range(4)]
    run = [(query, "Q0", item, 1, _score(random), "run") for query, item in pairs]
    qrels = [(query, 0, item, random.randrange(3)) for query, item in pairs]
    files = {"gold": _lines(qrels, " "), "answers": _lines(run, random.choice(" \t"))}
    if random.random() < 0.3:
        by_id = {query: {row[2]: row[4] for row in run} for query, _ in pairs}
        return "custom/lists", files | {"answers": json.dumps(by_id).encode()}
    return random.choice(("custom/ranking", "custom/lists")), files


def _checkthat(random: Random) -> tuple[str, Files]:
    stems, lines = ("debate_1", "debate_12")[: random.randint(1, 2)], range(1, 7)
    gold = {
        f"{stem}.tsv": _lines([(n, "HOST", 'He said "no', random.randrange(2)) for n in lines])
        for stem in stems
    }
    answers = {
        f"{run}_{stem}.tsv": _lines([(n, _score(random)) for n in lines])
        for stem in stems
        for run in ("primary", "contrastive1")
    }
    return "debates/clef2019", _packed("gold", gold, random) | _packed("answers", answers, random)


def _mssd(random: Random) -> tuple[str, Files]:
    lengths = {"s1": 4, "s2": 5, "s3": 10}
    plays = [
        (session, position + 1, length, random.choice(("true", "false")))
        for session, length in lengths.items()
        for position in range(length)
    ]
    log = _lines([("session_id", "session_position", "session_length", "skip_2"), *plays], ",")
    bare = _lines([[_bits(random, (length + 1) // 2)] for length in lengths.values()])
    gold = random.choice(({"gold": log}, {"gold": bare}, _packed("gold", {"a.csv": log}, random)))
    return "sessions/mssd-100k", gold | {"answers": bare}


def _multifc(random: Random) -> tuple[str, Files]:
    labels = random.choices(("true", "false"), k=6)
    rows = [(f"snes-{n:05}", '"A claim', label, *["None"] * 10) for n, label in enumerate(labels)]
    answers = _lines([[label] for label in reversed(labels)])
    return "claims/multifc", {"gold": _lines(rows), "answers": answers}


def _semeval(random: Random) -> tuple[str, Files]:
    def file() -> bytes:
        stances = random.sample(("FAVOR", "AGAINST", "NONE") * 2, 6)
        rows = [(n, "Atheism", f'"Tweet {n}', stance) for n, stance in enumerate(stances)]
        return _lines([("ID", "Target", "Tweet", "Stance"), *rows])

    return "stance/semeval2016-a", {"gold": file(), "answers": file()}


def _rumoureval(random: Random) -> tuple[str, Files]:
    def file() -> bytes:
        labels = random.sample(("support", "deny", "query", "comment") * 2, 8)
        return json.dumps(dict(enumerate(labels, 10**17))).encode()

    return "stance/rumoureval2017", {"gold": file(), "answers": file()}


def sound(random: Random) -> Case:
    if random.random() < 0.65:
        return _of_a_kind(random)
    task, files = random.choice((_trec, _checkthat, _mssd, _multifc, _semeval, _rumoureval))(random)
    return Case(files, {"task": task, "by": None})


def twin_of(case: Case) -> Files:
    twin = {name: upside_down(content) for name, content in case.files.items()}
    return twin if case.options["task"].startswith("custom/") and twin != case.files else {}


def read(folder: Path, options: dict[str, Any]) -> object:
    gold, answers = (next(folder.glob(f"{name}*"), folder / name) for name in ("gold", "answers"))
    result = seqbench.evaluate(options["task"], answers, gold=gold, by=options["by"])
    result.table()
    for key, score in result.metrics.items():
        given = [x for x in (score.low, score.value, score.high) if x is not None]
        require(all(map(math.isfinite, given)), f"{key} is not finite")
        require(all(-1e-9 <= x <= 1 + 1e-9 for x in given), f"{key} is out of bounds")
    values = {key: score.value and round(score.value, 9) for key, score in result.metrics.items()}
    return result.rows, values
