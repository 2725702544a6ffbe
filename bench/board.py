"""Times a board of 500 made-up entries as whole processes: python -m bench.board.

The peer is the script that a maintainer would write: pandas and scikit-learn on every entry, with
no intervals, tests or flags.
"""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

lazy import numpy as np
lazy import pandas as pd
lazy import polars as pl
lazy from sklearn.metrics import f1_score
lazy from tabulate import tabulate

lazy from bench.timing import SEQBENCH, measured, module, once
lazy from seqbench.benchmarks.catalogue import find_task
lazy from seqbench.benchmarks.gold import Gold
lazy from seqbench.leaderboard.credit import Credit
lazy from seqbench.leaderboard.entry import write_entry
lazy from seqbench.leaderboard.private import private_data

TASK, ROWS = "custom/labels", 7_000


def make_board(folder, entries):
    """All on one task, which is the slowest case: copies are sought among every pair."""
    random, task = np.random.default_rng(0), find_task(TASK)
    ids, truth = [f"r{row}" for row in range(ROWS)], random.integers(6, size=ROWS)
    pl.DataFrame({"id": ids, "label": truth}).write_csv(folder / "gold.csv")
    data = private_data(Gold(task, source=folder / "gold.csv"))
    for number in range(entries + 1):
        knows = random.random(ROWS) < random.uniform(0.2, 0.7)
        labels = np.where(knows, truth, random.integers(6, size=ROWS))
        rows = pl.DataFrame({"id": ids, "label": labels})
        if number == entries:
            rows.write_csv(folder / "new.csv")
        else:
            name, record = f"model-{number}", {"training_seconds": random.lognormal(4, 2)}
            entry = folder / "board" / "results" / TASK / name
            write_entry(entry, name, task, data, Credit(), [(rows, record)])


def peer(folder):
    gold = pd.read_csv(folder / "gold.csv")
    scores = {}
    for file in folder.rglob("predictions-1.csv.gz"):
        rows = gold.merge(pd.read_csv(file), on="id", validate="1:1")
        scores[file.parent.name] = f1_score(rows["label_x"], rows["label_y"], average="macro")
    print(pd.Series(scores).sort_values(ascending=False).to_string())


def timings(folder, entries):
    os.environ["SEQBENCH_HOME"] = str(folder / "home")
    with ProcessPoolExecutor(1) as child:
        child.submit(make_board, folder, entries).result()
    options = ("--board", folder / "board", "--gold", folder / "gold.csv")
    rebuild = (SEQBENCH, "leaderboard", *options)
    submit = (SEQBENCH, "submit", TASK, folder / "new.csv", "--name", "new", *options)
    return {
        "first build": once(*rebuild),
        "unchanged rebuild": measured(*rebuild),
        "--check": measured(*rebuild, "--check"),
        "--html": measured(*rebuild, "--html", folder / "site"),
        "pandas and scikit-learn, scores only": measured(*module("board", folder)),
        "submit one more": once(*submit),
    }


if __name__ == "__main__":
    if sys.argv[1:]:
        peer(Path(sys.argv[1]))
    else:
        rows = []
        for entries in (10, 500):
            with tempfile.TemporaryDirectory() as scratch:
                found = timings(Path(scratch), entries).items()
            rows += [[entries, job, used.seconds, used.cpu] for job, used in found]
        print(tabulate(rows, ["Entries", "Work", "s", "CPU s"], "pipe", floatfmt=".2f"))
