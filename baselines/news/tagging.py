"""What the models that tag articles share."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import polars as pl
lazy import scipy.sparse

from seqbench.baselines.lists import best_items
from seqbench.baselines.model import Answers, Model
from seqbench.benchmarks.item_lists import NO_ITEM, Matrix, item_codes, owners
from seqbench.benchmarks.kinds.list_tables import MAX_ITEMS
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError

#: A matrix of SciPy's, with a row an article.
type Sparse = scipy.sparse.csr_array

_AT_ONCE = 4096


@dataclass(frozen=True)
class ListSettings:
    #: How many items are listed for an article. All are scored.
    listed: Annotated[int, 1, MAX_ITEMS] = 20


def relevant(lists: pl.Series) -> pl.Series:
    """A user's own task may grade its items."""
    if isinstance(lists.dtype, pl.List) and isinstance(lists.dtype.inner, pl.Struct):
        entry = pl.element().struct
        return lists.list.filter(entry["grade"] > 0).list.eval(entry["item"])
    return lists


def tags_in(lists: pl.Series) -> pl.Series:
    return lists.explode().drop_nulls().unique().sort()


def tag_matrix(lists: pl.Series, tags: pl.Series) -> Sparse:
    """1 where an article has a tag."""
    codes = item_codes(lists.explode(empty_as_null=False, keep_nulls=False), tags)
    known = codes != NO_ITEM
    cells = (owners(lists)[known].astype(np.int32), codes[known])
    return scipy.sparse.csr_array(
        (np.ones(known.sum(), np.float32), cells), (len(lists), len(tags))
    )


class Tagger[Settings: ListSettings](Model[Settings]):
    """Scores every tag for a text."""

    kinds, needs = ("lists",), ("text",)

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and "key" not in task.inputs

    @abstractmethod
    def learn(self, texts: pl.Series, truth: Sparse, dev: pl.DataFrame) -> None:
        """`texts` and `truth` hold train and then dev, since the latest tags matter most."""

    @abstractmethod
    def scores(self, texts: pl.Series) -> Matrix: ...

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        rows = pl.concat([train, dev])
        lists = relevant(rows["item"])
        if len(tags := tags_in(lists)) < 2:
            raise InputError("The articles must have two different tags at least.")
        self.learned = {"tags": tags.to_list()}
        self.learn(rows["text"].fill_null(""), tag_matrix(lists, tags), dev)

    def listed(self, scores: Matrix) -> pl.Series:
        lists = best_items(scores.__getitem__, len(scores), pl.Series(self.learned["tags"]))
        return lists.list.head(self.settings.listed)

    def predict(self, inputs: pl.DataFrame) -> Answers:
        texts = inputs["text"].fill_null("")
        return pl.concat(
            self.listed(self.scores(texts.slice(start, _AT_ONCE)))
            for start in range(0, len(texts), _AT_ONCE)
        )
