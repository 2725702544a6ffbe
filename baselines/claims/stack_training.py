"""Fits and runs the stack that scores each (claim, label) candidate."""

from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.claims.candidates import VIEWS, candidates
from seqbench.baselines.claims.evidence import Evidence
from seqbench.baselines.model import Learned
from seqbench.baselines.stacking import blend_log_odds, fit_blend
from seqbench.benchmarks.arrays import Floats

#: The blend sees about this many claims of a large site, weighted down by this power of its size.
_MOST_A_SITE, _SIZE_POWER = 3_000, 0.3
_TREES: dict[str, Any] = {
    "rounds": 200,
    "learning_rate": 0.04,
    "num_leaves": 15,
    "min_data_in_leaf": 200,
    "feature_fraction": 0.4,
    "lambda_l2": 50,
    "max_bin": 63,
}


def _features(rows: pl.DataFrame) -> tuple[Floats, Floats]:
    prior, lift, shared = pl.col("prior"), pl.col(VIEWS), pl.col("^.* (grade|truth)$")
    named = pl.col("^(title|text|path|in) .*$", "alone", "title_to_title", "weight").fill_null(0)
    smooth = [
        prior.log(),
        lift,
        (((lift + prior).clip(0) + 0.03) / (prior + 0.03)).log(),
        shared,
        # What the other sites teach counts for more where a site is small or a label rare.
        shared / (prior + 0.05).sqrt() / pl.col("site size").log1p(),
        named,
        named.clip(0, 1) ** 4,
        *(
            (-pl.col(side).cast(pl.Float64) / reach).exp().fill_null(0)
            for side, reach in (("after", 60), ("after", 10), ("before", 20))
        ),
    ]
    blocks = (rows.select(values.cast(pl.Float32)).to_numpy() for values in smooth)
    return np.hstack(list(blocks)), rows.drop("row", "label").cast(pl.Float32).to_numpy()


def fit(rows: pl.DataFrame, evidence: Evidence, learned: Learned, seed: int) -> None:
    found = candidates(rows, evidence, learned, seed)
    draw = np.random.default_rng(seed).random(len(rows))[found["row"]]
    found = found.filter(draw * found["site size"].to_numpy() < _MOST_A_SITE)
    weights = found["site size"].clip(0, _MOST_A_SITE).to_numpy() ** -_SIZE_POWER
    right = (found["label"] == rows["label"].gather(found["row"])).to_numpy()
    learned["blend"] = fit_blend(
        *_features(found), right, weights / weights.mean(), 3.0, seed, **_TREES
    )


def read(rows: pl.DataFrame, evidence: Evidence, learned: Learned, balance: float) -> pl.Series:
    found = candidates(rows, evidence, learned)
    log_chance = -np.logaddexp(0, -blend_log_odds(learned["blend"], *_features(found)))
    merit = pl.Series(log_chance) - balance * pl.col("prior").log()
    best = (
        found.with_columns(merit=merit)
        .group_by("row")
        .agg(pl.col("label").get(pl.col("merit").arg_max()))
    )
    return best.sort("row")["label"]
