"""Scoring, comparing and ranking."""

from functools import partial
from pathlib import Path

lazy import numpy as np
lazy import polars as pl
lazy from scipy.stats import permutation_test

import seqbench
from bench.jobs.job import Job, Peer
lazy from bench import board, inputs, peers, reranking

ON_BOARD = {"board": "board", "gold": "gold.csv"}
BOARD = "--board board --gold gold.csv"


def write_scored(kind, groups, rows):
    gold, predicted = inputs.tables(kind, rows, rows // groups if groups else 0)
    gold.write_csv("gold.csv")
    predicted.write_csv("mine.csv")


def evaluating(kind, rows, peer, peer_name, rows_a_group=0):
    return Job(
        f"evaluate, {kind}",
        f"evaluate custom/{kind} mine.csv --gold gold.csv",
        lambda: seqbench.evaluate(f"custom/{kind}", "mine.csv", gold="gold.csv"),
        partial(write_scored, kind, rows_a_group),
        rows,
        "rows",
        Peer(peer_name, lambda: peers.on_files(peer, "gold.csv", "mine.csv")),
    )


def write_rivals(rows):
    """Two systems so close that the test's draws cannot be spared."""
    write_scored("labels", 0, rows)
    gold = pl.read_csv("gold.csv")
    knows = pl.Series(np.random.default_rng(1).random(rows) < 0.5)
    guess = pl.when(knows).then("label").otherwise(pl.col("label").shuffle(1))
    gold.with_columns(guess).write_csv("theirs.csv")


def permuted_accuracy():
    gold = peers.frame("gold.csv")
    sides = (peers.joined(gold, peers.frame(name)) for name in ("mine.csv", "theirs.csv"))
    hits = [(side["label"] == side["label_predicted"]).to_numpy(float) for side in sides]
    return permutation_test(
        hits,
        lambda a, b, axis: (a - b).mean(axis),
        permutation_type="samples",
        n_resamples=999,
        batch=50,
        rng=0,
    )


def write_board(entries):
    board.make_board(Path(), entries)
    seqbench.build_leaderboard(**ON_BOARD)


def on_board(name, command, twin, peer=None, entries=10):
    return Job(name, f"{command} {BOARD}", twin, write_board, entries, "entries", peer)


JOBS = [
    evaluating("labels", 7_000, "macro_f1", "pandas and scikit-learn"),
    evaluating("scores", 100_000, "auc", "pandas and scikit-learn"),
    evaluating("ranking", 20_000, "pytrec_map", "pytrec_eval", 1000),
    evaluating("skips", 100_000, "skips_loop", "a plain loop"),
    evaluating("lists", 100_000, "pytrec_ndcg", "pytrec_eval"),
    Job(
        "evaluate --by",
        "evaluate custom/labels mine.csv --gold gold.csv --by group",
        lambda: seqbench.evaluate("custom/labels", "mine.csv", gold="gold.csv", by="group"),
        partial(write_scored, "labels", 100),
        7_000,
        "rows, 100 a slice",
    ),
    Job(
        "compare",
        "compare custom/labels mine.csv theirs.csv --gold gold.csv",
        lambda: seqbench.compare("custom/labels", "mine.csv", "theirs.csv", gold="gold.csv"),
        write_rivals,
        7_000,
        "rows",
        Peer("SciPy's test of accuracy, 999 draws", permuted_accuracy),
    ),
    Job(
        "diversify",
        "diversify custom/lists lists.csv --items items.csv --history history.csv -o out.csv",
        lambda: seqbench.diversify(
            "custom/lists", "lists.csv", items="items.csv", history="history.csv", output="out.csv"
        ),
        lambda users: reranking.write_inputs(Path(), users),
        1_000,
        "users",
    ),
    on_board(
        "submit",
        "submit custom/labels new.csv --name new",
        lambda: seqbench.submit("custom/labels", "new.csv", name="new", **ON_BOARD),
    ),
    on_board(
        "leaderboard --html",
        "leaderboard --html site",
        lambda: seqbench.build_leaderboard(html="site", **ON_BOARD),
    ),
    on_board(
        "leaderboard --check",
        "leaderboard --check",
        lambda: seqbench.build_leaderboard(check=True, **ON_BOARD),
        Peer("pandas and scikit-learn, scores only", lambda: board.peer(Path())),
        entries=50,
    ),
]
