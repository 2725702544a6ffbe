"""What the models of similar articles share: each gives vectors, and cosines do the rest."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
lazy import scipy.sparse
lazy from sklearn.preprocessing import normalize
lazy from sklearn.utils.extmath import safe_sparse_dot

from seqbench.baselines.lists import best_items
from seqbench.baselines.model import Answers, Context, Model
from seqbench.baselines.news.corpus import corpus
from seqbench.baselines.news.tagging import ListSettings
from seqbench.benchmarks.item_lists import Matrix, item_codes
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError

#: Dense or sparse, with a row a text.
type Vectors = Any

# Enough to tell articles apart, and the same whatever else is in the batch.
_DIGITS = 5


@dataclass(frozen=True)
class SimilaritySettings(ListSettings):
    #: A table of your own articles to learn from, in place of the task's.
    articles: str | None = None


def _row_products(left: Vectors, right: Vectors) -> Matrix:
    products = left.multiply(right) if scipy.sparse.issparse(left) else left * right
    return np.asarray(products.sum(1)).ravel()


@dataclass(frozen=True)
class Question:
    """Some rows as the distinct texts to embed, and how to answer from their vectors."""

    texts: pl.Series
    left: Matrix
    right: Matrix
    #: For lists, the names of `right`, and each row's own place among them.
    catalogue: pl.Series | None = None
    own: Matrix | None = None
    listed: int = 0

    def answers(self, *views: Vectors, weights: Sequence[float] = (1,)) -> Answers:
        """By the weighted sum of the views' cosines."""
        units = [(w, normalize(view)) for w, view in zip(weights, views, strict=True) if w]
        if self.catalogue is None or (own := self.own) is None:
            cosines = [w * _row_products(unit[self.left], unit[self.right]) for w, unit in units]
            return np.sum(cosines, 0, np.float64).round(_DIGITS)
        sides = [(weight * unit[self.left], unit[self.right].T) for weight, unit in units]

        def scores(at: slice) -> Matrix:
            cosines = [safe_sparse_dot(left[at], right, dense_output=True) for left, right in sides]
            total = np.sum(cosines, 0, np.float64).round(_DIGITS)
            total[np.arange(len(total)), own[at]] = -np.inf
            return np.asarray(total)

        return best_items(scores, len(self.left), self.catalogue).list.head(self.listed)


class Similarity[Settings: SimilaritySettings](Model[Settings]):
    """Scores the pairs of a ranking task, or lists each article's nearest for a lists task."""

    kinds = ("ranking", "lists")
    needs: tuple[str, ...] = ("text",)

    def __init__(self, settings: Settings, context: Context) -> None:
        super().__init__(settings, context)
        self.is_paired = context.task.kind.name == "ranking"
        self.needs = ("anchor", "text") if self.is_paired else ("text",)

    @classmethod
    def fits(cls, task: Task) -> bool:
        second = "anchor" if task.kind.name == "ranking" else "key"
        return super().fits(task) and second in task.inputs

    @abstractmethod
    def learn(self, articles: pl.DataFrame, dev: pl.DataFrame) -> None:
        """`articles` has `text`, `category` and `tags`."""

    @abstractmethod
    def embed(self, texts: pl.Series) -> Vectors: ...

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        items = self.context.task.side_table("items")
        self.learned = {"catalogue": [] if items is None else items["item"].to_list()}
        self.learn(corpus(self.context.task, train, self.settings.articles), dev)

    def _candidates(self, keys: pl.Series, texts: pl.Series) -> pl.DataFrame:
        """The task's catalogue for its own articles. Any others are matched with one another."""
        if set(keys) <= set(self.learned["catalogue"]):
            items = self.context.task.side_table("items")
            assert items is not None
            return items
        if len(keys) < 2 or keys.is_duplicated().any():
            raise InputError("Give two articles or more to match, each with a key of its own.")
        return pl.DataFrame({"item": keys, "text": texts}).sort("item")

    def question(self, rows: pl.DataFrame) -> Question:
        if self.is_paired:
            left, right = rows["anchor"].fill_null(""), rows["text"].fill_null("")
        else:
            keys, left = rows["key"].fill_null(rows["id"]), rows["text"].fill_null("")
            catalogue, right = self._candidates(keys, left)["item", "text"]
        texts = pl.concat([left, right]).unique().sort()
        places = texts.search_sorted(left).to_numpy(), texts.search_sorted(right).to_numpy()
        if self.is_paired:
            return Question(texts, *places)
        return Question(
            texts, *places, catalogue, item_codes(keys, catalogue), self.settings.listed
        )

    def dev_scorer(self, dev: pl.DataFrame) -> Callable[[Callable[[pl.Series], Vectors]], float]:
        """Gives the primary metric of a way to embed texts."""
        question, score = self.question(dev), self.context.scorer(dev)
        return lambda embed: score(question.answers(embed(question.texts)))

    def predict(self, inputs: pl.DataFrame) -> Answers:
        question = self.question(inputs)
        return question.answers(self.embed(question.texts))
