"""Stance from when tweets come and what they say (Lukasik et al. 2016)."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
lazy from sklearn.naive_bayes import MultinomialNB

from seqbench.baselines.model import Answers
from seqbench.baselines.settings import Count
from seqbench.baselines.stance.threads import LabelsThreads, typed
from seqbench.baselines.texts import plain_texts
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf
from seqbench.benchmarks.arrays import Floats, Ints

#: How fast a tweet's influence fades, in parts an hour.
_DECAYS = (0.1, 1.0, 10.0)
_SMOOTHINGS = (0.1, 1.0, 3.0)


@dataclass(frozen=True)
class Settings:
    iterations: Count = 100


def _timelines(rows: pl.DataFrame) -> list[tuple[Ints, Floats]]:
    """For each thread, its rows in order and their hours."""
    hours = (pl.col("seconds") / 3600).cum_max()
    threads = (
        typed(rows)
        .with_row_index("row")
        .sort("thread", "position")
        .group_by("thread", maintain_order=True)
    )
    return [(np.array(at), np.array(when)) for _, at, when in threads.agg("row", hours).rows()]


def fit_hawkes(
    timelines: list[tuple[Ints, Floats]], truth: Floats, decay: float, iterations: int
) -> tuple[Floats, Floats]:
    """By EM: each label's base rate, and how many tweets of each label one of each sets off."""
    excitement, exposure, span = np.zeros_like(truth), np.zeros(truth.shape[1]), 1e-3
    for rows, hours in timelines:
        for before, row, gap in zip(rows, rows[1:], np.diff(hours), strict=False):
            excitement[row] = (excitement[before] + decay * truth[before]) * np.exp(-decay * gap)
        exposure += -np.expm1(-decay * (hours[-1] - hours)) @ truth[rows]
        span += hours[-1] - hours[0]
    base, influence = truth.sum(0) / span / 2, np.full((truth.shape[1],) * 2, 0.1)
    for _ in range(iterations):
        blame = truth / (base + excitement @ influence)
        base = (base * blame.sum(0) / span).clip(1e-9)
        influence = influence * (excitement.T @ blame) / exposure.clip(1e-9)[:, None]
    return base, influence


class Hawkes(LabelsThreads[Settings]):
    """Lukasik et al. 2016: a Hawkes process over the stances, times a language model of each."""

    settings_type, needs, extra = Settings, (*LabelsThreads.needs, "seconds"), None

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        words, counts = fit_tfidf(plain_texts(train), token_pattern=r"\b(?<!@)\w+|[!?]")
        labels, codes = np.unique(train["label"].to_numpy(), return_inverse=True)
        truth, timelines = np.eye(len(labels))[codes], _timelines(train)
        processes = [
            (d, *fit_hawkes(timelines, truth, d, self.settings.iterations)) for d in _DECAYS
        ]
        languages = [
            MultinomialNB(alpha=s).fit(counts, codes).feature_log_prob_ for s in _SMOOTHINGS
        ]
        score, tried = self.context.scorer(dev), []
        for process, language in product(processes, languages):
            self.learned = {"words": words, "labels": labels.tolist(), "language": language}
            self.learned["process"] = list(process)
            tried.append((score(self.predict(dev)), self.learned))
        self.learned = max(tried, key=lambda pair: pair[0])[1]

    def predict(self, inputs: pl.DataFrame) -> Answers:
        """Greedily: each tweet's label rests on those just chosen for the earlier ones."""
        decay, base, influence = self.learned["process"]
        said = apply_tfidf(self.learned["words"], plain_texts(inputs)) @ self.learned["language"].T
        chosen = np.zeros(len(inputs), int)
        for rows, hours in _timelines(inputs):
            excitement = np.zeros(len(base))
            for row, gap in zip(rows, np.diff(hours, prepend=hours[0]), strict=True):
                excitement *= np.exp(-decay * gap)
                chosen[row] = np.argmax(np.log(base + excitement @ influence) + said[row])
                excitement[chosen[row]] += decay
        return pl.Series(self.learned["labels"]).gather(chosen)
