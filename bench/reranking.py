"""`seqbench diversify` on made-up lists, 100 candidates to 20: python -m bench.reranking [USERS].

Each time is of the whole process, which reads 100 rows a user and writes as many.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate
lazy import numpy as np
lazy import polars as pl

from bench.timing import SEQBENCH, module, once

METHODS = ("interpolation", "reward", "interleaving", "submodular", "mmr", "xquad", "binomial")
ITEMS, GENRES, CANDIDATES, HISTORY = 50_000, 18, 100, 30


def write_inputs(folder, users):
    random = np.random.default_rng(0)
    item = np.repeat(np.arange(ITEMS), random.integers(1, 4, ITEMS))
    genres = (GENRES * random.random(len(item)) ** 2).astype(int)
    pl.DataFrame({"item": item, "genre": genres}).write_csv(folder / "items.csv")
    for name, count in (("lists", CANDIDATES), ("history", HISTORY)):
        items = random.integers(1, ITEMS // count, (users, count)).cumsum(1).ravel()
        rows = {"id": np.repeat(np.arange(users), count), "item": items}
        scores = {"score": random.normal(size=len(items)).round(6)} if name == "lists" else {}
        pl.DataFrame(rows | scores).write_csv(folder / f"{name}.csv")


def times(folder, users):
    subprocess.run(module("reranking", str(users), folder), check=True)
    files = [
        word for name in ("items", "history") for word in (f"--{name}", folder / f"{name}.csv")
    ]
    command = [SEQBENCH, "diversify", "custom/lists", folder / "lists.csv", *files]
    for method in METHODS:
        used = once(*command, "--method", method, "-o", folder / "out.csv")
        yield users, method, used.seconds, used.memory


if __name__ == "__main__":
    if len(sys.argv) == 3:  # in a child, whose memory the timed ones do not inherit
        write_inputs(Path(sys.argv[2]), int(sys.argv[1]))
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        rows = list(times(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 100_000))
    print(
        tabulate(
            rows,
            ["Users", "Method", "s", "Peak MiB"],
            "pipe",
            floatfmt=["", "", ".1f", ".0f"],
            intfmt=",",
        )
    )
