"""What a sentence's speaker, neighbours and look-alikes in its transcript say about it."""

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Floats

_SHARPNESS = 8
_ROWS_AT_ONCE = 1_000
_SCORES = ("own", "borrowed")
_WORDINGS = (
    r"\d",
    r"\?",
    r"(?i)n't|\b(not|never|no)\b",
    r"(?i)\b(\w{3,}est|most|ever|record|worst)\b",
    r"(?i)\b(he|she|you) (said|voted|called|supported|was|were|has|had|did)\b",
    r"(?i)\b(will|going to|should|need|must|think)\b",
)


def _look_alikes(rows: pl.DataFrame, vectors: Floats) -> Floats:
    """The scores of the other sentences of a transcript, weighted by their similarity."""
    scores = rows.select(_SCORES).to_numpy()
    smoothed = np.empty(scores.shape)
    for own in rows.with_row_index().group_by("transcript").agg("index")["index"]:
        for part in own.to_frame().iter_slices(_ROWS_AT_ONCE):
            here, all_rows = part.to_series().to_numpy(), own.to_numpy()
            weights = np.exp(_SHARPNESS * vectors[here] @ vectors[all_rows].T)
            weights[here[:, None] == all_rows] = 1e-6  # counts only if the sentence is alone
            smoothed[here] = weights @ scores[all_rows] / weights.sum(1, keepdims=True)
    return smoothed


def context_features(rows: pl.DataFrame, vectors: Floats) -> Floats:
    """`rows` have the scores `own`, `borrowed` and `factual`, and may be in any order."""
    text, line, score = pl.col("text"), pl.col("line"), pl.col(_SCORES)
    event, speaker, turn = "transcript", ["transcript", "speaker"], ["transcript", "turn"]
    words = text.str.count_matches(r"\w+")
    ordered = (
        rows.with_row_index("row")
        .sort(event, line)
        .with_columns(turn=pl.col("speaker").rle_id().over(event), said=words.sum().over(speaker))
    )
    features = [
        pl.col(*_SCORES, "factual"),
        words.log1p(),
        *(text.str.contains(wording) for wording in _WORDINGS),
        pl.col("speaker") == "SYSTEM",
        # Moderators ask much and say little, and are seldom checked.
        text.str.contains(r"\?").mean().over(speaker),
        pl.col("said") / pl.col("said").max().over(event).clip(1),
        pl.col("borrowed").mean().over(speaker) - pl.col("borrowed").mean().over(event),
        line / line.max().over(event).clip(1),
        pl.len().over(turn).log(),
        (line.max().over(turn) - line).log1p(),
        (line - line.min().over(turn)).log1p(),
        *(pl.col(n).shift(by).over(event).fill_null(pl.col(n)) for n in _SCORES for by in (-1, 1)),
        score.rolling_mean(9, center=True, min_samples=1).over(event),
    ]
    in_order = np.hstack([ordered.select(f.cast(pl.Float64)).to_numpy() for f in features])
    return np.hstack([in_order[np.argsort(ordered["row"])], _look_alikes(rows, vectors)])
