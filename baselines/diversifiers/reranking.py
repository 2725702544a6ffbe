"""Greedy re-ranking of many users' lists at once."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import get_args

import numpy as np

from seqbench.baselines.diversifiers.methods import METHODS, Candidates
from seqbench.benchmarks.diversity.tastes import Tastes, Towards
from seqbench.benchmarks.item_lists import NO_ITEM, Matrix, in_rank_order
from seqbench.benchmarks.kinds.list_tables import MAX_ITEMS
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.progress import track


@dataclass(frozen=True)
class Diversifier:
    method: str
    #: From 0, which keeps the order, to 1.
    strength: float
    #: How many places are chosen. The other items follow in their old order.
    length: int
    towards: Towards

    def __post_init__(self) -> None:
        for name, value, known in (
            ("method", self.method, METHODS),
            ("direction", self.towards, get_args(Towards)),
        ):
            if value not in known:
                raise InputError(f"There is no {name} {quoted(value)}. Use {listed(known)}.")
        if not 0 <= self.strength <= 1:
            raise InputError(f"The strength must be from 0 to 1, not {self.strength}.")
        if not 1 <= self.length <= MAX_ITEMS:
            raise InputError(f"The length must be from 1 to {MAX_ITEMS}, not {self.length}.")

    def _reranked(self, lists: Matrix, tastes: Tastes) -> Matrix:
        lists = in_rank_order(lists)
        items, users = np.ascontiguousarray(lists["item"]), np.arange(len(lists))
        left = items != NO_ITEM
        candidates = Candidates(tastes, items, lists["score"], left, self.towards, self.length)
        method = METHODS[self.method](candidates, self.strength)
        order = np.tile(np.arange(items.shape[1]) + self.length, (len(items), 1))
        picks = None
        for place in range(min(self.length, items.shape[1])):
            gains = next(method) if picks is None else method.send(picks)
            picks = np.where(left, gains, -np.inf).argmax(1)
            is_real = left[users, picks]
            order[users[is_real], picks[is_real]] = place
            left[users, picks] = False
        lists["item"] = np.take_along_axis(items, order.argsort(1), 1)
        is_empty, by_place = lists["item"] == NO_ITEM, MAX_ITEMS - np.arange(items.shape[1])
        lists["score"] = np.where(is_empty, -np.inf, by_place)
        return lists

    def __call__(self, lists: Matrix, tastes: Tastes) -> Matrix:
        """A list's scores become its places, from `MAX_ITEMS` down."""
        stretches = tastes.stretches(lists.shape[1])
        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            parts = pool.map(lambda at: self._reranked(lists[at], tastes[at]), stretches)
            return np.concatenate(list(track(parts, "Re-ranking", len(stretches))))
