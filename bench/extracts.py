"""ROUGE beside rouge-score, on LIAR-PLUS with random picks: python -m bench.extracts."""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

lazy import polars as pl
lazy from rouge_score.rouge_scorer import RougeScorer
lazy from tabulate import tabulate

lazy import seqbench
lazy from bench.timing import SEQBENCH, measured, module

TASK, KEYS = "explanations/liar-plus", ("rouge1", "rouge2", "rougeL")


def peer(gold, predictions):
    scorer, picks = RougeScorer(KEYS), {row["id"]: row["picks"] for row in predictions}
    scores = [
        scorer.score(row["reference"], " ".join(row["sentences"][at] for at in picks[row["id"]]))
        for row in gold
    ]
    return [sum(score[key].fmeasure for score in scores) / len(scores) for key in KEYS]


def timed(call, *arguments, **options):
    started = time.process_time()
    call(*arguments, **options)
    return time.process_time() - started


def compare(gold, folder):
    die = random.Random(0)
    picks = [die.sample(range(size), min(4, size)) for size in gold["sentences"].list.len()]
    predictions = gold.select("id", picks=pl.Series(picks))
    files = [f"{folder}/{name}.jsonl" for name in ("gold", "predictions")]
    for frame, file in zip((gold, predictions), files, strict=True):
        frame.write_ndjson(file)
    command = ("evaluate", "custom/extracts", files[1], "--gold", files[0], "--json")
    ours, theirs = measured(SEQBENCH, *command), measured(*module("extracts", *files))
    for key, value in zip(KEYS, json.loads(theirs.output), strict=True):
        if abs(json.loads(ours.output)["metrics"][key]["value"] - value) > 1e-9:
            sys.exit(f"The two disagree on {key}")
    call = min(timed(seqbench.evaluate, "custom/extracts", predictions, gold=gold) for _ in "12")
    RougeScorer(KEYS)  # so that its import is not timed
    their_call = timed(peer, gold.to_dicts(), predictions.to_dicts())
    processes = [ours.seconds, ours.cpu, theirs.seconds, theirs.cpu, theirs.cpu / ours.cpu]
    return [len(gold), *processes, call, their_call, their_call / call]


if __name__ == "__main__" and sys.argv[1:]:
    tables = (map(json.loads, Path(name).read_bytes().splitlines()) for name in sys.argv[1:])
    print(json.dumps(peer(*tables)))
elif __name__ == "__main__":
    rows = seqbench.inputs(TASK, "train").select("id", "sentences", "reference")
    with tempfile.TemporaryDirectory() as folder:
        table = [compare(rows.head(size), folder) for size in (100, 1_000, 10_000)]
    header = ["Rows", "Command, s", "CPU s", "Script, s", "CPU s", "CPU ratio"]
    header += ["Call, CPU s", "Its call, CPU s", "Ratio"]
    print(tabulate(table, header, "pipe", floatfmt=".3g"))
