"""HeteRec (Yu et al. 2014): preferences spread along meta-paths, factorised and then weighed."""

import warnings
from dataclasses import dataclass

import numpy as np
lazy from sklearn.cluster import KMeans
lazy from sklearn.decomposition import NMF
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression

from seqbench.baselines.item_vectors import Vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_shares
from seqbench.baselines.recs.item_knn import neighbourhoods, similarities
from seqbench.baselines.recs.practice import Practice, practice
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count
from seqbench.benchmarks.arrays import unit

_CELLS_TO_FACTORISE, _SWEEPS, _QUESTIONS, _PAIRS = 4_000_000, 15, 1_000, 40_000


def _spread(
    histories: Histories, graph: Learned, onto: list[Vectors] | None = None
) -> list[Vectors]:
    """For each meta-path, users by wanted items, or by the columns of its matrix in `onto`.

    A path starts at the wanted items or at those on the side, and passes one user or two.
    """
    step = similarities(graph, histories.wanted)
    onward, is_wanted, found = step[: histories.wanted], histories.is_wanted, list[Vectors]()
    for part in [is_wanted, ~is_wanted][: 1 + (histories.wanted < histories.items)]:
        near = as_shares(histories.where(part).matrix()) @ step
        if onto is None:
            found += [near.toarray(), near.toarray() @ onward]
        else:
            found += [near @ onto[len(found)], near @ (onward @ onto[len(found) + 1])]
    return found


def _factors(histories: Histories, learned: Learned) -> list[Vectors]:
    """A user's factors on each path, by least squares, so that new users get theirs too."""
    return [unit(factors) for factors in _spread(histories, learned, learned["inverses"])]


def _memberships(factors: list[Vectors], centres: Vectors) -> Vectors:
    """The cosine with each cluster of users, and a 1 for what all users share."""
    return np.pad(unit(np.hstack(factors)) @ unit(centres).T, ((0, 0), (0, 1)), constant_values=1)


@dataclass(frozen=True)
class HeteRecSettings(TunedSettings):
    factors: Count = 20
    neighbours: Count = 100
    #: Added to PathSim's denominator, against pairs that few users share.
    shrinkage: Amount = 100
    #: Groups of users, each with its own weights for the paths.
    clusters: Count = 4


class HeteRec(TunedRanker[HeteRecSettings]):
    """Non-negative factors of likes spread along meta-paths, weighed by pairwise ranking."""

    settings_type = HeteRecSettings

    def _bases(self, histories: Histories, graph: Learned) -> list[Vectors]:
        random = np.random.default_rng(self.context.seed)
        sample = random.permutation(len(histories))[: _CELLS_TO_FACTORISE // histories.wanted + 1]
        size = min(self.settings.factors, len(sample), histories.wanted)
        factorise = NMF(size, init="nndsvda", max_iter=_SWEEPS, random_state=self.context.seed).fit
        spreads = _spread(histories[sample], graph)
        return [unit(factorise(unit(spread) + 1e-9).components_) for spread in spreads]

    def _weighing(self, cases: Practice, learned: Learned) -> Learned:
        """Bayesian personalised ranking is a logistic regression on differences."""
        seed, factors = self.context.seed, _factors(cases.asked, learned)
        clusters = KMeans(min(self.settings.clusters, len(cases.asked)), random_state=seed)
        centres = clusters.fit(unit(np.hstack(factors))).cluster_centers_
        random, (user, liked) = np.random.default_rng(seed), cases.answers.nonzero()
        drawn = random.integers(len(user), size=_PAIRS)
        user, liked, other = (
            user[drawn],
            liked[drawn],
            random.integers(cases.asked.wanted, size=_PAIRS),
        )
        columns = []
        for own, basis in zip(factors, learned["bases"], strict=True):
            tastes, apart = own[user], basis.T[liked] - basis.T[other]
            columns.append(np.vecdot(tastes, apart))
        gaps = np.column_stack(columns)
        scale, signs = gaps.std() + 1e-9, np.resize([1, -1], _PAIRS)
        pairs = _memberships(factors, centres)[user, :, None] * (gaps.T * signs / scale).T[:, None]
        fitted = LogisticRegression(fit_intercept=False).fit(pairs.reshape(_PAIRS, -1), signs)
        return {"centres": centres, "weights": fitted.coef_.reshape(pairs.shape[1:]) / scale}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        """PathSim along item, user, item is Dice's coefficient."""
        cases = practice(histories, self.context, _QUESTIONS)
        learned = neighbourhoods(cases.rest, chosen["neighbours"], "dice", chosen["shrinkage"])
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            learned["bases"] = self._bases(cases.rest, learned)
            learned["inverses"] = [np.linalg.pinv(basis) for basis in learned["bases"]]
            learned |= self._weighing(cases, learned)
        return learned | neighbourhoods(
            histories, chosen["neighbours"], "dice", chosen["shrinkage"]
        )

    def scorer(self) -> Scorer:
        learned, bases = self.learned, np.vstack(self.learned["bases"])

        def scores(histories: Histories) -> Vectors:
            factors = _factors(histories, learned)
            weights = _memberships(factors, learned["centres"]) @ learned["weights"]
            weighed = [
                own * weight[:, None] for own, weight in zip(factors, weights.T, strict=True)
            ]
            return np.asarray(np.hstack(weighed).astype(np.float32) @ bases)

        return scores
