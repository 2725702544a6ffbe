"""`lists`: for each id, the best items of a whole catalogue."""

from typing import ClassVar

import numpy as np
import polars as pl

from seqbench.benchmarks.arrays import Bools, Floats, Ints, dense, sums
from seqbench.benchmarks.item_lists import (
    NO_ITEM,
    as_matrix,
    as_series,
    distinct_items,
    in_rank_order,
    item_codes,
    owners,
    places,
)
from seqbench.benchmarks.kinds import list_tables
from seqbench.benchmarks.kinds.kind import (
    Kind,
    Measured,
    Predicted,
    Rules,
    group_codes,
    text_values,
)
from seqbench.benchmarks.kinds.list_tables import MAX_ITEMS
from seqbench.benchmarks.metrics.ranked_lists import RankedLists
from seqbench.benchmarks.statistics.estimate import Estimate, Mean
from seqbench.core.errors import EXAMPLES_SHOWN, InputError, quoted
from seqbench.core.tables.table import Table

DEPTHS = (1, 5, 10, 20, 50, MAX_ITEMS)


class Lists(Kind):
    name, version = "lists", 1
    metrics: ClassVar[tuple[str, ...]] = (
        *("ndcg@10", "mrr", "recall@10"),
        *(f"{name}@{depth}" for name in ("ndcg", "recall") for depth in DEPTHS if depth != 10),
    )
    shown = 3
    gold_layout, prediction_layout = list_tables.GOLD_LAYOUT, list_tables.PREDICTION_LAYOUT
    target = prediction = "item"
    by_row = ("rows",)

    def __init__(self, table: Table, values: pl.DataFrame, rules: Rules) -> None:
        #: Which of the gold's rows are scored. All else is laid out for the whole gold.
        self.rows = np.arange(len(values))
        self.groups = group_codes(table, values["group"])[0] if "group" in values else None
        entries, owner = values["item"].explode(), owners(values["item"])
        is_graded = isinstance(entries.dtype, pl.Struct)
        items = entries.struct["item"] if is_graded else entries.cast(pl.String)
        grades = entries.struct["grade"].to_numpy() if is_graded else np.ones(len(items))
        self.is_closed = rules.items is not None
        self.catalogue = distinct_items(items) if rules.items is None else rules.items["item"]
        self._gold_items = len(self.catalogue)
        # As in trec_eval, a grade is the gain, and only one above 0 is relevant.
        relevant = grades > 0
        owner, grades = owner[relevant], grades[relevant]
        keys = owner << 32 | item_codes(items, self.catalogue)[relevant]
        keys, first = np.unique(keys, return_index=True)
        self._keys, self._grades = np.append(keys, np.iinfo(np.int64).max), grades[first]
        owner = owner[first]
        self._item_bits = np.zeros(len(values), np.int64)
        np.bitwise_or.at(self._item_bits, owner, 1 << (keys & 63))
        self.relevant_counts = np.bincount(owner, minlength=len(values))
        place = places(owner)
        is_even = self._grades.min(initial=np.inf) == self._grades.max(initial=0)
        best = self._grades if is_even else self._grades[np.lexsort((-self._grades, owner))]
        best = best / np.log2(place + 2)
        self._ideal = [sums(owner, best * (place < depth), len(values)) for depth in DEPTHS]

    @classmethod
    def gathered(cls, table: Table, is_gold: bool) -> Table:
        return list_tables.gathered(table, is_gold)

    @classmethod
    def flat(cls, answers: pl.DataFrame) -> pl.DataFrame:
        """A model gives `item` and `score` for each entry, or bare items, the best first."""
        dtype = answers["item"].dtype
        if not isinstance(dtype, pl.List):
            raise InputError("For a lists task, a model returns a list of items for each row.")
        if not isinstance(dtype.inner, pl.Struct):
            entry = pl.struct(item=pl.element(), score=MAX_ITEMS - pl.int_range(pl.len()))
            answers = answers.with_columns(pl.col("item").cast(pl.List(pl.String)).list.eval(entry))
        return answers.explode("item", empty_as_null=True).unnest("item")

    @classmethod
    def gold_values(cls, table: Table) -> list[pl.Expr]:
        context = [pl.col(name) for name in cls.context if name in table.schema]
        return [pl.col("item"), *text_values(table, "group"), *context]

    @classmethod
    def predicted_values(cls, table: Table) -> pl.Expr:
        return pl.col("item")

    @classmethod
    def conventions(cls, rules: Rules) -> dict[str, str]:
        return {"ties": "expected", "gain": "grade", "no-relevant": "left-out"}

    def checked(self, table: Table, values: pl.Series, rows: Ints | slice) -> Predicted:
        items, scores = values.explode().struct.unnest()
        codes = item_codes(items, self.catalogue)
        is_new = (codes == NO_ITEM) & items.is_not_null().to_numpy()
        if is_new.any() and self.is_closed:
            bad, first = np.unique(owners(values)[is_new], return_index=True)
            remarks = list(map(quoted, items.filter(is_new)[first[:EXAMPLES_SHOWN]]))
            problem = table.problem(bad, "whose id has an unknown item", remarks=remarks)
            raise InputError(f"{problem}\nThe catalogue is the task's split `items`.")
        if is_new.any():
            new = items.filter(is_new)
            self.catalogue = pl.concat([self.catalogue, distinct_items(new)])
            codes[is_new] = item_codes(new, self.catalogue)
        lists = as_matrix(values, codes, scores.to_numpy())
        return lists if isinstance(rows, slice) else lists.take(rows, 0)

    def _hits(self, items: Ints) -> tuple[Ints, Floats]:
        """The cells of the relevant items, and their grades."""
        # Few listed items are relevant, and a row's bits rule out most of the others unsought.
        may_be = self._item_bits[self.rows, None] >> (items.astype(np.uint8) & 63)
        cells = np.flatnonzero((may_be.astype(np.uint8) & 1).view(bool))
        keys = self.rows[cells // items.shape[1]] << 32 | items.take(cells)
        nearest = self._keys.searchsorted(keys)
        found = self._keys[nearest] == keys
        return cells[found], self._grades[nearest[found]]

    def grades(self, items: Ints) -> Floats:
        """Of a matrix of items, with a row for each scored row."""
        grades = np.zeros(items.shape)
        grades.put(*self._hits(items))
        return grades

    def counted(self) -> Bools:
        return np.asarray(self.relevant_counts[self.rows] > 0)

    def mean(self, of_row: Floats) -> Estimate:
        """Over the groups where there are any, and without ids that have no relevant item."""
        counted = self.counted()
        if self.groups is None:
            return Mean(of_row[counted])
        groups, _ = dense(self.groups[self.rows][counted])
        return Mean(sums(groups, of_row[counted]) / np.bincount(groups))

    def measure(self, predicted: Predicted) -> Measured:
        items = predicted["item"].copy()  # side by side in memory
        ranked = RankedLists(predicted["score"], *self._hits(items))
        relevant = self.relevant_counts[self.rows].clip(1)
        of_row = {"mrr": ranked.reciprocal_rank()}
        gains = ranked.discounted_gains(DEPTHS)
        for depth, gain, ideal in zip(DEPTHS, gains, self._ideal, strict=True):
            of_row[f"ndcg@{depth}"] = gain / np.where(self.counted(), ideal[self.rows], 1)
            of_row[f"recall@{depth}"] = ranked.precision_at(depth) * depth / relevant
        listed = max(1, int(np.count_nonzero(items != NO_ITEM)))
        notes = {
            "ids_without_relevant_item": int(np.count_nonzero(~self.counted())),
            "tied_share": ranked.tied / listed,
        }
        if not self.is_closed:
            notes["never_relevant_share"] = np.count_nonzero(items >= self._gold_items) / listed
        return Measured({key: self.mean(of_row[key]) for key in Lists.metrics}, notes)

    def spelled(self, predicted: Predicted) -> pl.Series:
        """Places stand in for the scores, which keeps every order and tie in half the space."""
        lists = in_rank_order(predicted)
        falls = np.diff(lists["score"].clip(np.finfo(float).min), prepend=np.inf) != 0
        lists["score"] = MAX_ITEMS + 1 - falls.cumsum(1)
        entry = pl.Struct({"item": pl.String, "score": pl.Int16})
        return as_series(lists, self.catalogue).cast(pl.List(entry))
