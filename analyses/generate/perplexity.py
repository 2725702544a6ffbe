"""Perplexities and their ratios, with the article as the unit of their intervals."""

import math

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.benchmarks.statistics.student import critical_t

UNTUNED, TUNED, MISMATCHED = "untuned", "tuned", "tuned, given another article's headline"
PERPLEXITY, RATIOS = "Held-out perplexity", "Ratios of perplexity"


def per_token(losses: Floats, tokens: Ints) -> list[float]:
    """e to the mean loss of a token, and its 95% interval by the error of a ratio of sums."""
    mean = losses.sum() / tokens.sum()
    error = np.std(losses - mean * tokens, ddof=1) * math.sqrt(len(tokens)) / tokens.sum()
    reach = critical_t(len(tokens) - 1) * error
    return [math.exp(mean), math.exp(mean - reach), math.exp(mean + reach)]


def perplexity_tables(losses: dict[str, Floats], tokens: Ints) -> dict[str, pl.DataFrame]:
    own = [(name, *per_token(values, tokens)) for name, values in losses.items()]
    ratios = [
        (name, *per_token(losses[TUNED] - losses[other], tokens))
        for name, other in [
            ("tuned over untuned", UNTUNED),
            ("own headline over another's", MISMATCHED),
        ]
    ]
    return {
        PERPLEXITY: pl.DataFrame(own, ["model", "perplexity", "low", "high"], orient="row"),
        RATIOS: pl.DataFrame(ratios, ["of", "ratio", "low", "high"], orient="row"),
    }
