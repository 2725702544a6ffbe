"""Trains a ranker on histories cut at random places, by likelihood or by policy gradient."""

import copy
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor

from seqbench.baselines.model import Learned
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.networks import NetworkSettings
from seqbench.baselines.recs.profiles import all_that_is_known, shown_pasts
from seqbench.baselines.recs.ranker import Ranker, Scorer, ranked
from seqbench.baselines.recs.ranker_network import RankerNetwork
from seqbench.benchmarks.arrays import Bools, Floats, Ints
from seqbench.benchmarks.diversity.tastes import Tastes, items_had, scaled
from seqbench.benchmarks.item_lists import Matrix, places
from seqbench.core.errors import InputError

_CUTS_A_USER = 8
#: What an item that was shown and not liked costs, and the cap on importance weights.
_COST, _MOST_WEIGHT = 0.1, 1.5


def _tensor(array: Matrix) -> Tensor:
    return torch.from_numpy(array).to(best_device())


@dataclass(frozen=True)
class _Cuts:
    """Users' histories, each up to the entry before `ends`."""

    histories: Histories
    users: Ints
    ends: Ints

    def _window(self, offsets: Ints) -> tuple[Ints, Bools]:
        """Entries at `offsets` from the cut, and which of them are the user's own."""
        at, starts = self.ends[:, None] + offsets, self.histories.starts
        real = (at >= starts[self.users, None]) & (at < starts[self.users + 1, None])
        return np.where(real, at, -1), real

    def coming(self, horizon: int) -> tuple[Ints, Bools]:
        return self._window(np.arange(horizon))

    def scores(self, network: RankerNetwork, settings: NetworkSettings) -> Tensor:
        """With the items already had pushed out of the running."""
        histories, first = self.histories, self.histories.starts[self.users]
        row = np.repeat(np.arange(len(first)), self.ends - first)
        entry = first[row] + places(row)
        had = np.zeros((len(first), histories.items), np.float32)
        had[row, histories.item[entry]] = np.where(histories.liked[entry], 1, 0.5)
        at, real = self._window(np.arange(-settings.latest, 0))
        latest = (
            np.pad(values, (0, 1))[at].astype(np.int64)
            for values in (histories.item, histories.liked)
        )
        scores: Tensor = network(_tensor(had), *map(_tensor, latest), _tensor(real))
        return scores.masked_fill(_tensor(had > 0), -1e4)


def _scorer(network: RankerNetwork, settings: NetworkSettings) -> Scorer:
    @torch.inference_mode()
    def scores(histories: Histories) -> Matrix:
        whole = _Cuts(histories, np.arange(len(histories)), histories.starts[1:])
        return whole.scores(network, settings).cpu().numpy()

    return scores


def network_scorer(settings: NetworkSettings, learned: Learned) -> Scorer:
    build = partial(RankerNetwork, settings, len(learned["items"]))
    return _scorer(restored(build, learned["weights"]), settings)


def _rewards(
    ranker: Ranker[NetworkSettings], known: pl.Series, histories: Histories, catalogue: pl.Series
) -> Floats:
    """Of each entry. Diversity pays only where the item was liked."""
    worth: Floats | float = 1.0
    if share := ranker.settings.diversity_reward:
        if (items := ranker.context.task.side_table("items")) is None:
            raise InputError("A diversity reward needs a task with a table of `items`.")
        listed = catalogue.to_frame("item").join(items, "item", maintain_order="left")
        tastes = Tastes.of(listed, items_had(known))[histories.user]
        diversity = tastes.diversity(histories.item[:, None], ranker.settings.towards)
        worth = 1 - share + share * scaled(diversity.T)[0]
    return np.asarray(histories.liked * worth - _COST)


def fit_network(ranker: Ranker[NetworkSettings], rows: pl.DataFrame, dev: pl.DataFrame) -> Learned:
    settings, context = ranker.settings, ranker.context
    known = all_that_is_known(context.task, rows, *shown_pasts(context.task, dev))
    catalogue = ranker.catalogue(known)
    users = Histories.of(known, catalogue).counts()
    catalogue = catalogue.filter(users >= min(settings.fewest_users, int(users.max())))
    histories, score = Histories.of(known, catalogue), context.scorer(dev)
    network = seeded(lambda: RankerNetwork(settings, len(catalogue)), context.seed)

    def batches(random: np.random.Generator) -> list[_Cuts]:
        users = random.permutation(
            np.tile(np.flatnonzero(np.diff(histories.starts) > 1), _CUTS_A_USER)
        )
        ends = random.integers(histories.starts[users] + 1, histories.starts[users + 1])
        size = settings.batch_size
        return [
            _Cuts(histories, users[at : at + size], ends[at : at + size])
            for at in range(0, len(users), size)
        ]

    def log_chances(policy: RankerNetwork, cuts: _Cuts, at: Ints) -> Tensor:
        taken = _tensor(histories.item[at].astype(np.int64))
        return cuts.scores(policy, settings).log_softmax(-1).gather(1, taken)

    def likelihood(counted: Bools, cuts: _Cuts) -> Tensor:
        at, real = cuts.coming(settings.horizon)
        weights = _tensor(counted[at] & real)
        return -(log_chances(network, cuts, at) * weights).sum() / weights.sum().clamp(min=1)

    def dev_score() -> float:
        return score(ranked(_scorer(network, settings), dev, {"items": catalogue}))

    stage = partial(Stage, batches=batches, patience=settings.patience)
    counted = histories.liked | (settings.learns_from == "reward")
    supervised = stage(
        "likelihood",
        loss=partial(likelihood, counted),
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        dev_score=dev_score,
    )
    train(network, supervised, context)
    if settings.learns_from == "reward":
        logging, rewards = copy.deepcopy(network), _rewards(ranker, known, histories, catalogue)

        def policy_gradient(cuts: _Cuts) -> Tensor:
            at, real = cuts.coming(settings.horizon)
            own = log_chances(network, cuts, at)
            with torch.no_grad():
                importance = (own - log_chances(logging, cuts, at)).exp().clamp(max=_MOST_WEIGHT)
            return -(importance * _tensor((rewards[at] * real).astype(np.float32)) * own).mean()

        # Stopping on dev's relevance would undo a diversity reward, so the length is fixed.
        reinforced = stage(
            "policy gradient",
            loss=policy_gradient,
            epochs=settings.patience,
            learning_rate=settings.learning_rate / 5,
            anneal=True,
        )
        train(network, reinforced, context)
    return {"items": catalogue.to_list(), "weights": weights_of(network)}
