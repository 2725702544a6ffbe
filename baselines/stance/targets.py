"""What models of stance towards a target share."""

import numpy as np
import polars as pl

from seqbench.baselines.texts import plain_texts
from seqbench.benchmarks.arrays import Bools

_SHORTEST_NAME = 5


def names_target(rows: pl.DataFrame) -> Bools:
    """Whether the text holds a longer word of the target, perhaps inside a hashtag."""
    # A word's first letters find its other forms too: feminist and feminism.
    words = rows["target"].str.to_lowercase().str.extract_all(rf"\w{{{_SHORTEST_NAME},}}|^\w+$")
    pairs = zip(plain_texts(rows).str.to_lowercase(), words.fill_null([]).to_list(), strict=True)
    return np.array([any(word[:6] in text for word in names) for text, names in pairs], bool)
