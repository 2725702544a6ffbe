"""Questions like the task's own, cut from the last of the training histories."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
lazy from scipy import sparse

from seqbench.baselines.model import Context
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Scorer
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.item_lists import places
from seqbench.benchmarks.protocols import protocol_of
from seqbench.core.errors import InputError
from seqbench.loaders.recs.cold_start import MOST_KNOWN

_HELD_SHARE, _CELLS_AT_ONCE = 0.2, 1_000_000
#: By protocol: how often one history is asked about at most, and how many next items count.
_DRAWS = {"cold-start": 3, "sets": 8, "next": 30, "later": 8}
_HORIZONS = {"next": 1, "later": 10}


def stretches(histories: Histories) -> list[slice]:
    """Runs of users whose scores are few enough to hold many times over."""
    size, count = max(1, _CELLS_AT_ONCE // histories.wanted), len(histories)
    return [slice(start, min(count, start + size)) for start in range(0, count, size)]


@dataclass(frozen=True)
class Practice:
    #: The histories that are left to learn from.
    rest: Histories
    asked: Histories
    #: Questions by wanted items.
    answers: sparse.csr_array
    #: Of each question, so that a history which is asked about often counts no more than others.
    weights: Floats

    def mrr(self, scorer: Scorer) -> float:
        total = 0.0
        for at in stretches(self.asked):
            scores = self.asked[at].without_seen(scorer(self.asked[at]))
            best = scores.max(1, where=self.answers[at].toarray() > 0, initial=-np.inf)
            total += (self.weights[at] / (scores >= best[:, None]).sum(1).clip(1)).sum()
        return float(total / self.weights.sum())


def practice(histories: Histories, context: Context, most: int) -> Practice:
    """Up to `most` questions. As in the tasks, an answer is an item that the rest have had."""
    protocol, random = protocol_of(context.task) or "later", np.random.default_rng(context.seed)
    sizes = np.bincount(histories.user[histories.is_wanted], minlength=len(histories))
    fit = np.flatnonzero(sizes >= 2)
    held = fit[len(fit) - min(most, max(1, round(_HELD_SHARE * len(fit)))) :]
    rest = histories[np.setdiff1d(np.arange(len(histories)), held)]
    users = np.repeat(held, np.minimum(sizes[held] - (protocol != "sets"), _DRAWS[protocol]))
    users = np.sort(random.permutation(users)[:most])
    copies, size = histories[users], sizes[users]
    own, user = copies.is_wanted, copies.user
    place = np.zeros(len(own), np.intp)
    place[own] = places(user[own])
    if protocol == "sets":
        hidden = (random.integers(2**31, size=len(histories))[users] + places(users)) % size
        is_answer = own & (place == hidden[user])
        is_shown = ~is_answer
    elif protocol == "cold-start":
        place[own] = place[own][np.lexsort((random.random(own.sum()), user[own])).argsort()]
        known = random.integers(np.minimum(size, MOST_KNOWN + 1))
        is_answer = own & (place >= known[user])
        is_shown = ~is_answer
    else:
        ahead = place - random.integers(1, size)[user]
        is_shown = ~own | (ahead < 0)
        is_answer = (
            ~is_shown & (ahead < _HORIZONS[protocol]) & (copies.liked | (protocol == "next"))
        )
        moments = copies.details.filter(own & (ahead == 0)).select(pl.col("^(time|context)$"))
        copies = replace(copies, requests=copies.requests.select("row").hstack(moments))
    is_answer[own] &= rest.counts()[copies.item[own]] > 0
    answers = copies.spread(is_answer)[:, : histories.wanted]
    answers.eliminate_zeros()
    asked = np.flatnonzero(np.diff(answers.indptr))
    if not len(asked):
        raise InputError("There are too few histories with shared items to hold some out.")
    weights = 1 / np.bincount(users[asked])[users[asked]]
    return Practice(rest, copies.where(is_shown)[asked], answers[asked], weights)
