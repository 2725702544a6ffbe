"""Item kNN and EASE beside LensKit's: python -m bench.recommending [SCALE ...].

Each time is from a data frame of users and items to a top 10 for all users, in a process of its
own, without the imports. Scale 1 is MovieLens 100K. A larger scale is made up from it: that many
copies of each user, each of whom drops a tenth of the ratings, on a catalogue of twice the size.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate
lazy import numpy as np
lazy import pandas as pd
lazy import polars as pl

import seqbench

TASK = "recs/movielens-100k"
# LensKit brings many packages that nothing else needs, so `make bench` keeps it apart.
LENSKIT = Path(sys.prefix, "lenskit")
NEIGHBOURS, RIDGE, LENGTH = 100, 300, 10


def write_inputs(folder, scale):
    rows = seqbench.load_dataset("movielens-100k")["test"].to_polars()
    had = rows.select("user", "history").explode("history").unnest("history")
    log = pl.concat(
        part.select(pl.col("user", "item").cast(pl.Int64), is_answer=is_answer)
        for part, is_answer in ((had, False), (rows.explode("item"), True))
    )
    if scale > 1:
        log = log.join(pl.DataFrame({"copy": range(scale)}), how="cross")
        log = log.filter(np.random.default_rng(0).random(len(log)) < 0.9).with_columns(
            user=pl.col("user") * scale + pl.col("copy"),
            item=pl.col("item") * 2 + pl.col("copy") % 2,
        )
    log.filter(~pl.col("is_answer")).select("user", "item").write_parquet(folder / "log.parquet")
    log.filter("is_answer").select("item", id="user").write_parquet(folder / "gold.parquet")


def ours(model, path):
    import scipy.linalg  # noqa: F401

    from seqbench.baselines.catalogue import MODELS
    from seqbench.baselines.model import Context
    from seqbench.benchmarks.catalogue import find_task
    from seqbench.loaders.recs.histories import as_history

    same = {"ridge": RIDGE} if model == "ease" else {"neighbours": NEIGHBOURS, "shrinkage": 0}
    kind, log = MODELS[model], pl.read_parquet(path)
    ranker = kind(kind.settings_type(tune=False, **same), Context(find_task("custom/lists")))

    def job():
        users = log.cast(pl.String).group_by("user").agg(history="item")
        users = users.with_columns(as_history(pl.col("history")))
        ranker.fit(users, users.clear())
        return users["user"], ranker.predict(users).list.head(LENGTH)

    return (
        job,
        lambda found: pl.DataFrame(found).explode("item").unnest("item").rename({"user": "id"}),
    )


def lenskit(model, path):
    from lenskit import batch, topn_pipeline
    from lenskit.data import from_interactions_df
    from lenskit.knn import EASEScorer, ItemKNNScorer

    log = pd.read_parquet(path).rename(columns={"user": "user_id", "item": "item_id"})
    scorer = EASEScorer(regularization=RIDGE)
    if model == "item-knn":
        scorer = ItemKNNScorer(feedback="implicit", save_nbrs=NEIGHBOURS, max_nbrs=10_000)

    def job():
        pipeline, data = topn_pipeline(scorer, n=LENGTH), from_interactions_df(log)
        pipeline.train(data)
        return batch.recommend(pipeline, data.users.ids(), LENGTH)

    return job, lambda found: pl.from_pandas(found.to_df()).select(
        "score", id="user_id", item="item_id"
    )


def timed(side, model, folder):
    job, as_table = {"seqbench": ours, "lenskit": lenskit}[side](model, folder / "log.parquet")
    started = time.perf_counter(), time.process_time()
    found = job()
    seconds = time.perf_counter() - started[0], time.process_time() - started[1]
    gold = pl.read_parquet(folder / "gold.parquet").cast(pl.String)
    lists = as_table(found).cast({"id": pl.String}).filter(pl.col("id").is_in(gold["id"].implode()))
    return [*seconds, seqbench.evaluate("custom/lists", lists, gold=gold)["ndcg@10"]]


def in_a_process(side, model, folder):
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(LENSKIT)]))
    command = [sys.executable, "-m", "bench.recommending", side, model, str(folder)]
    environment = os.environ | ({"PYTHONPATH": path} if side == "lenskit" else {})
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment)
    return json.loads(done.stdout.splitlines()[-1])


def compared(scale):
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name), scale)
        size = pl.scan_parquet(folder / "log.parquet").select(pl.len()).collect().item()
        for model in ("item-knn", "ease"):
            own, peer = (in_a_process(side, model, folder) for side in ("seqbench", "lenskit"))
            yield model, size, *own, *peer, peer[0] / own[0], peer[1] / own[1]


if __name__ == "__main__":
    if sys.argv[1:2] in (["seqbench"], ["lenskit"]):
        print(json.dumps(timed(sys.argv[1], sys.argv[2], Path(sys.argv[3]))))
        sys.exit()
    rows = [row for scale in map(int, sys.argv[1:] or (1, 10)) for row in compared(scale)]
    each = ["s", "CPU s", "nDCG@10"]
    header = ["Model", "Ratings", *each, *(f"LensKit {n}" for n in each), "Speed-up", "By CPU"]
    formats = ["", "", *[".2f", ".2f", ".4f"] * 2, ".1f", ".1f"]
    print(tabulate(rows, header, "pipe", floatfmt=formats, intfmt=","))
