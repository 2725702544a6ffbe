"""EASE (Steck 2019): ridge regression of each item on all the others, in closed form."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
lazy from scipy import sparse
lazy from scipy.linalg import lapack

from seqbench.baselines.item_vectors import Vectors
from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories, as_learned, as_sparse
from seqbench.baselines.recs.ranker import FOR_QUERIES, Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count
from seqbench.core.errors import InputError
from seqbench.core.progress import say

#: Above this share of filled cells, BLAS on dense blocks beats a sparse product.
_DENSE_FROM, _CELLS_AT_ONCE = 0.015, 8_000_000


def _gram(matrix: sparse.csr_array) -> Vectors:
    """Of the columns."""
    rows, columns = matrix.shape
    if matrix.nnz < _DENSE_FROM * rows * columns:
        return np.asarray((matrix.T.tocsr() @ matrix).toarray())
    size, gram = max(columns, _CELLS_AT_ONCE // columns), np.zeros((columns, columns), np.float32)
    for start in range(0, rows, size):
        block = matrix[start : start + size].toarray()
        gram += block.T @ block
    return gram


def _inverse(gram: Vectors, ridge: float) -> Vectors:
    gram[np.diag_indices_from(gram)] += ridge
    factor, fault = lapack.spotrf(gram.T, overwrite_a=True)
    if fault:
        raise InputError(f"A ridge of {ridge} is too small to solve for these items. Raise it.")
    half: Vectors = lapack.spotri(factor, overwrite_c=True)[0]
    whole = np.add(half, half.T, order="C")
    whole[np.diag_indices_from(whole)] /= 2
    return whole


@dataclass(frozen=True)
class EaseSettings(TunedSettings):
    ridge: Amount = 100
    #: Only this many items, the most frequent, are used. Memory grows with its square.
    most_items: Count = 20_000


class Ease(TunedRanker[EaseSettings]):
    """A linear map from a history to every item, in which no item may predict itself."""

    settings_type = EaseSettings
    choices: ClassVar = FOR_QUERIES | {"ridge": (3, 10, 30, 100, 300, 1000)}

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        by_user, kept = histories.matrix(), np.arange(histories.items)
        if histories.items > chosen["most_items"]:
            say(f"EASE uses the {chosen['most_items']:,} most frequent of {len(kept):,} items.")
            kept = np.sort(np.argsort(-by_user.sum(0), kind="stable")[: chosen["most_items"]])
            by_user = by_user[:, kept]
        wanted = int(kept.searchsorted(histories.wanted))
        by_user = by_user[np.diff(by_user.indptr) > 0]
        if by_user.shape[0] >= len(kept):
            inverse = _inverse(_gram(by_user), chosen["ridge"])
            weights = inverse[:, :wanted] / -inverse.diagonal()[:wanted]
            return {"kept": kept, "weights": weights}
        # With fewer users than items, Woodbury's identity gives the same from a smaller inverse.
        by_item = by_user.T.tocsr()
        to_users = by_item @ _inverse(_gram(by_item), chosen["ridge"])
        leverage = np.asarray(by_item[:wanted].multiply(to_users[:wanted]).sum(1))
        from_users = sparse.diags_array(1 / (1 - leverage).clip(1e-6)) @ by_item[:wanted]
        return {"kept": kept, "weights": to_users, "from_users": as_learned(from_users.tocsr())}

    def scorer(self) -> Scorer:
        learned, kept = self.learned, self.learned["kept"]

        def scores(histories: Histories) -> Vectors:
            """The diagonal is not zeroed, as it only touches the items already had."""
            had = histories.matrix(learned["chosen"]["half_life"])
            had = had if len(kept) == histories.items else had[:, kept]
            is_dense = had.nnz >= 2 * _DENSE_FROM * len(histories) * len(kept)
            found = (had.toarray() if is_dense else had) @ learned["weights"]
            if "from_users" in learned:
                found = np.ascontiguousarray((as_sparse(learned["from_users"]) @ found.T).T)
            if found.shape[1] == histories.wanted:
                return np.asarray(found)
            whole = np.full(
                (len(histories), histories.wanted), found.min(initial=0) - 1, np.float32
            )
            whole[:, kept[: found.shape[1]]] = found
            return whole

        return scores
