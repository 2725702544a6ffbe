"""Our best ranker: trees that learn how far to trust each of the simple ones."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
lazy import lightgbm

from seqbench.baselines.cold_start.pathrank import PathRank
from seqbench.baselines.model import Learned
from seqbench.baselines.next_item.moments import pauses
from seqbench.baselines.next_item.rules import SequentialRules
from seqbench.baselines.recs.ease import Ease
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.item_facts import item_facts, likenesses, year_gaps
from seqbench.baselines.recs.practice import practice, stretches
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.recs.user_knn import JaccardUserKnn
from seqbench.baselines.settings import Count
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.errors import InputError
from seqbench.core.progress import track

_EXPERTS: tuple[tuple[type[TunedRanker[Any]], dict[str, Any]], ...] = (
    (Ease, {"ridge": 20}),
    (Ease, {"ridge": 300}),
    (JaccardUserKnn, {"neighbours": 50}),
    (PathRank, {"steps": 1, "guided": 1}),
    (SequentialRules, {"reach": 20}),
)
_HALF_LIVES = (0, 8, 1)
_OPTIONS = {
    "objective": "rank_xendcg", "learning_rate": 0.05, "feature_fraction": 0.4,
    "min_data_in_leaf": 200, "lambda_l2": 10, "max_bin": 63, "extra_trees": True,
    "verbose": -1, "deterministic": True, "force_col_wise": True,
}


def _standardised(scores: Matrix, open_to: Matrix) -> Matrix:
    """Against each row's mean and spread over the items that it may be given."""
    scores, count = scores[:, : open_to.shape[1]] * open_to, open_to.sum(1, keepdims=True).clip(1)
    scores -= scores.sum(1, keepdims=True) / count * open_to
    return np.asarray(scores / np.sqrt(np.vecdot(scores, scores)[:, None] / count).clip(1e-12))


@dataclass(frozen=True)
class StackSettings(TunedSettings):
    #: How many items of each row the trees judge: those that the rankers like best together.
    candidates: Count = 200
    questions: Count = 4_000
    rounds: Count = 200
    leaves: Count = 15


class RankerStack(TunedRanker[StackSettings]):
    """Gradient boosting over EASE, neighbours, walks, rules, trends and what the items are."""

    settings_type = StackSettings

    def _experts(self) -> list[TunedRanker[Any]]:
        fitting = (expert for expert in _EXPERTS if expert[0].fits(self.context.task))
        return [kind(kind.settings_type(**changes), self.context) for kind, changes in fitting]

    def _parts(self, histories: Histories) -> Learned:
        experts = [e.learn(histories, asdict(e.settings)) for e in self._experts()]
        facts = item_facts(histories, self.context.task.side_table("items"))
        return {"experts": experts, "facts": facts, "users": histories.counts()}

    def _views(self, histories: Histories) -> Iterator[tuple[Histories, float]]:
        """Ways to read a history, each with its half-life: whole, and then in parts."""
        yield from (
            (histories, h) for h in _HALF_LIVES[: 3 if "user" in self.context.task.inputs else 1]
        )
        if histories.wanted < histories.items:
            yield from (
                (histories.where(p), 0) for p in (histories.is_wanted, ~histories.is_wanted)
            )

    def _described(self, histories: Histories, parts: Learned) -> tuple[Matrix, Matrix]:
        """Each row's candidates, and their features."""
        wanted, facts, judged, matched = histories.wanted, parts["facts"], [], []
        for view, half_life in self._views(histories):
            for expert, learned in zip(self._experts(), parts["experts"], strict=True):
                chosen = asdict(expert.settings) | {"half_life": half_life}
                judged.append(expert.having(learned | {"wanted": wanted}, chosen).scorer()(view))
            matched += likenesses(facts, view.matrix(half_life), wanted)
        is_met = np.tile((parts["users"] > 0).astype(np.float32), (len(histories), 1))
        open_to = histories.without_seen(is_met).clip(0)
        trend = np.broadcast_to(facts["usage"][:, 1].astype(np.float32), open_to.shape)
        scores = [_standardised(own, open_to) for own in (*judged, *matched, trend)]
        together = np.where(open_to > 0, np.mean(scores, 0), -1e9)
        count = min(self.settings.candidates, wanted)
        candidates = np.sort(np.argpartition(-together, count - 1, 1)[:, :count])
        sizes = [
            np.diff(histories.where(p).starts) for p in (histories.is_wanted, ~histories.is_wanted)
        ]
        columns = [
            *(np.take_along_axis(own, candidates, 1) for own in (together, *scores)),
            *facts["usage"].T[:, candidates],
            *year_gaps(facts, histories.matrix(_HALF_LIVES[1]), candidates),
            *(of_row[:, None] for of_row in (*sizes, pauses(histories))),
        ]
        return candidates, np.stack(np.broadcast_arrays(*columns), -1, dtype=np.float32)

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        cases, features, labels = practice(histories, self.context, chosen["questions"]), [], []
        parts, asked = (
            self._parts(cases.rest),
            replace(cases.asked, side_weight=chosen["side_weight"]),
        )
        for at in track(each := stretches(asked), "Describing candidates", len(each)):
            candidates, described = self._described(asked[at], parts)
            is_answer = np.take_along_axis(cases.answers[at].toarray(), candidates, 1)
            features.append(described[is_answer.any(1)])
            labels.append(is_answer[is_answer.any(1)])
        table, truth = np.concatenate(features), np.concatenate(labels)
        if not len(truth):
            raise InputError("The histories are too few for the stack to learn from. Try ease.")
        rows = lightgbm.Dataset(
            table.reshape(truth.size, -1), truth.ravel(), group=list(map(len, truth))
        )
        options = _OPTIONS | {"num_leaves": chosen["leaves"], "seed": self.context.seed}
        trees = lightgbm.train(options, rows, chosen["rounds"]).model_to_string()
        return self._parts(histories) | {"trees": trees}

    def scorer(self) -> Scorer:
        trees = lightgbm.Booster(model_str=self.learned["trees"])

        def scores(histories: Histories) -> Matrix:
            found = np.full((len(histories), histories.wanted), -np.inf, np.float32)
            for at in stretches(histories):
                candidates, described = self._described(histories[at], self.learned)
                odds = trees.predict(described.reshape(candidates.size, -1), raw_score=True)
                np.put_along_axis(found[at], candidates, np.reshape(odds, candidates.shape), 1)
            return histories.without_seen(found)

        return scores
