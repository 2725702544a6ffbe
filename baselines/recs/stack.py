"""Our best ranker, which learns how far to trust each of the simple ones."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from seqbench.baselines.cold_start.pathrank import PathRank
from seqbench.baselines.lists import largest
from seqbench.baselines.model import Learned
from seqbench.baselines.next_item.moments import pauses
from seqbench.baselines.next_item.rules import SequentialRules
from seqbench.baselines.recs.combining import combination, fit_combination
from seqbench.baselines.recs.ease import Ease
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.item_facts import item_facts, likenesses, year_gaps
from seqbench.baselines.recs.practice import practice, stretches
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.recs.user_knn import JaccardUserKnn
from seqbench.baselines.settings import Count
from seqbench.benchmarks.arrays import Bools
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.errors import InputError
from seqbench.core.progress import track

_EXPERTS: tuple[tuple[type[TunedRanker[Any]], dict[str, Any]], ...] = (
    (Ease, {"ridge": 15}),
    (Ease, {"ridge": 500}),
    (JaccardUserKnn, {"neighbours": 100}),
    (PathRank, {"steps": 1, "guided": 1}),
    (SequentialRules, {"reach": 20}),
)
_HALF_LIFE, _SHORT_HALF_LIFE = 8, 1


def _standardised(scores: Matrix, is_open: Bools) -> Matrix:
    """Against each row's mean and spread over the items that it may be given."""
    count = is_open.sum(1, np.float32, keepdims=True).clip(1)
    scores = np.multiply(scores[:, : is_open.shape[1]], is_open, dtype=np.float32)
    scores -= scores.sum(1, keepdims=True) / count
    scores *= is_open
    scores /= np.sqrt(np.vecdot(scores, scores)[:, None] / count).clip(1e-12)
    return scores


@dataclass(frozen=True)
class StackSettings(TunedSettings):
    #: How many items of each row are judged: those that the rankers like best together.
    candidates: Count = 200
    #: How many practice questions it learns from, at most.
    questions: Count = 4_000
    rounds: Count = 50


class RankerStack(TunedRanker[StackSettings]):
    """A learned blend of EASE, neighbours, walks, rules, trends and what the items are."""

    settings_type = StackSettings
    amplifies_rounding = True

    def _experts(self) -> list[TunedRanker[Any]]:
        fitting = (expert for expert in _EXPERTS if expert[0].fits(self.context.task))
        return [kind(kind.settings_type(**changes), self.context) for kind, changes in fitting]

    def _parts(self, histories: Histories) -> Learned:
        experts = [expert.learn(histories, asdict(expert.settings)) for expert in self._experts()]
        facts = item_facts(histories, self.context.task.side_table("items"))
        return {"experts": experts, "facts": facts, "users": histories.counts()}

    def _views(self, histories: Histories) -> Iterator[tuple[Histories, float]]:
        """Ways to read a history, each with its half-life: whole, its end, and its two sides."""
        yield histories, 0
        if "user" in self.context.task.inputs:
            yield from ((histories, _HALF_LIFE), (histories, _SHORT_HALF_LIFE))
        if histories.wanted < histories.items:
            yield histories.where(histories.is_wanted), 0
            yield histories.where(~histories.is_wanted), 0

    def _opinions(self, histories: Histories, parts: Learned) -> Iterator[Matrix]:
        for view, half_life in self._views(histories):
            for expert, learned in zip(self._experts(), parts["experts"], strict=True):
                chosen = asdict(expert.settings) | {"half_life": half_life}
                yield expert.having(learned | {"wanted": view.wanted}, chosen).scorer()(view)
            yield from likenesses(parts["facts"], view.matrix(half_life), view.wanted)
        yield np.tile(parts["facts"]["usage"][:, 1], (len(histories), 1))

    def _described(self, histories: Histories, parts: Learned) -> tuple[Matrix, Bools, Matrix]:
        """Each row's candidates, which of them it may be given, and their features."""
        is_open = histories.without_seen(np.tile(parts["users"] * 1.0, (len(histories), 1))) > 0
        scores = [_standardised(own, is_open) for own in self._opinions(histories, parts)]
        together = sum(scores[1:], scores[0]) / len(scores)
        candidates = largest(np.where(is_open, together, -np.inf), self.settings.candidates)
        own = np.diff(histories.where(histories.is_wanted).starts)
        columns = [
            *(np.take_along_axis(each, candidates, 1) for each in (together, *scores)),
            *parts["facts"]["usage"].T[:, candidates],
            *year_gaps(parts["facts"], histories.matrix(_HALF_LIFE), candidates),
            *(row[:, None] for row in (own, np.diff(histories.starts) - own, pauses(histories))),
        ]
        features = np.stack(np.broadcast_arrays(*columns), -1, dtype=np.float32)
        return candidates, np.take_along_axis(is_open, candidates, 1), features

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        cases, found = practice(histories, self.context, chosen["questions"]), []
        parts, asked = (
            self._parts(cases.rest),
            replace(cases.asked, side_weight=chosen["side_weight"]),
        )
        for at in track(each := stretches(asked), "Describing candidates", len(each)):
            candidates, is_open, features = self._described(asked[at], parts)
            answers = np.take_along_axis(cases.answers[at].toarray(), candidates, 1) * is_open
            found.append(
                [a[answers.any(1)] for a in (features, is_open, answers, cases.weights[at])]
            )
        features, is_open, answers, weights = map(np.concatenate, zip(*found, strict=True))
        if not len(answers):
            raise InputError("The histories are too few for the stack to learn from. Try ease.")
        blend = fit_combination(
            features, is_open, answers, weights, chosen["rounds"], self.context.seed
        )
        return self._parts(histories) | blend

    def scorer(self) -> Scorer:
        combined = combination(self.learned)

        def scores(histories: Histories) -> Matrix:
            found = np.full((len(histories), histories.wanted), -np.inf, np.float32)
            for at in stretches(histories):
                candidates, _, features = self._described(histories[at], self.learned)
                np.put_along_axis(found[at], candidates, combined(features), 1)
            return found

        return scores
