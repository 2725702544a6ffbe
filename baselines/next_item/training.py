"""Trains a history network on every step of every history, with a sampled softmax."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import softplus

from seqbench.baselines.item_vectors import Vectors, item_vectors
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.training import Stage, restored
from seqbench.baselines.next_item import moments
from seqbench.baselines.next_item.network import HistoryNetwork
from seqbench.baselines.next_item.networks import HistorySettings
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Scorer
from seqbench.baselines.recs.refitting import fitted_weights
from seqbench.benchmarks.arrays import Ints, unit
from seqbench.benchmarks.item_lists import NO_ITEM, Matrix, item_codes, owners

_STRETCH = 50


def _tensor(array: Matrix) -> Tensor:
    return torch.tensor(array, dtype=torch.long, device=best_device())


def _passed_over(histories: Histories) -> pl.Series | None:
    """For each entry, a list of the items that were shown before it and not taken."""
    passed = histories.details.get_column("passed", default=None)
    return passed.fill_null([]) if passed is not None and passed.list.len().sum() else None


def _first_vectors(histories: Histories, width: int) -> Vectors:
    """From an SVD of stretches of the histories. Rare items start near zero."""
    cuts = np.union1d(np.flatnonzero(histories.age % _STRETCH == 0) + 1, [0])
    stretches = replace(histories, starts=cuts).matrix(unliked=1)
    counts = histories.counts()[:, None]
    return np.asarray(unit(item_vectors(stretches, width, 0)) * counts / (counts + 10), np.float32)


def _stage(contexts: list[str], network: HistoryNetwork, histories: Histories) -> Stage[Ints]:
    settings, age, counts = network.settings, histories.age, histories.counts() + 0.1
    aspects, passed = moments.of_entries(histories, contexts), _passed_over(histories)
    chances = torch.tensor(
        counts**0.5 / (counts**0.5).sum(), dtype=torch.float32, device=best_device()
    )
    network.items.weight.data.copy_(torch.tensor(_first_vectors(histories, settings.width)))
    # The tasks count users alike, and a few long histories hold most of the steps.
    worth = (np.diff(histories.starts)[histories.user] ** -0.5).astype(np.float32)
    network.bias.data.copy_(torch.tensor(np.log(counts / counts.mean())))

    def windows(random: np.random.Generator) -> list[Ints]:
        """Where each stretch of a history begins. The cuts fall elsewhere in each epoch."""
        shift = random.integers(settings.latest, size=len(histories))[histories.user]
        is_cut = (age + shift) % settings.latest == 0
        is_cut[histories.starts[:-1][np.diff(histories.starts) > 0]] = True
        firsts = random.permutation(np.flatnonzero(is_cut & (age > 0)))
        return np.array_split(firsts, -(-len(firsts) // settings.batch_size))

    def loss(firsts: Ints) -> Tensor:
        steps = np.arange(min(settings.latest, int(age[firsts].max())))
        real = steps < age[firsts, None]
        at = np.where(real, firsts[:, None] + steps, 0)
        read = (histories.item[at], histories.liked[at], aspects[at], aspects[at + 1])
        wishes, nexts = network(*map(_tensor, read))[_tensor(real) > 0], at[real] + 1
        answers = _tensor(histories.item[nexts])
        rivals = torch.multinomial(chances, settings.rivals, replacement=True)
        taken = network.paired(wishes, answers)
        others = network.against(wishes, rivals) - (settings.rivals * chances[rivals]).log()
        others = others.masked_fill(rivals == answers[:, None], -1e4).logsumexp(1)
        weights = torch.tensor(worth[nexts] / worth[nexts].sum(), device=best_device())
        total = (weights * softplus(others - taken)).sum()
        if passed is not None and settings.passed_over:
            shown = passed.gather(nexts)
            codes = item_codes(shown.explode(), histories.catalogue)
            step, spurned = (
                _tensor(owners(shown)[codes != NO_ITEM]),
                _tensor(codes[codes != NO_ITEM]),
            )
            lead = network.paired(wishes[step], spurned) - taken[step]
            total = total + settings.passed_over * (weights[step] * softplus(lead)).sum()
        return total

    return Stage(
        settings.reader,
        batches=windows,
        loss=loss,
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        patience=settings.patience,
    )


def _scorer(contexts: list[str], network: HistoryNetwork) -> Scorer:
    @torch.inference_mode()
    def scores(histories: Histories) -> Matrix:
        recent = histories.age < network.settings.latest
        aspects = np.pad(moments.of_entries(histories, contexts)[recent], ((0, 1), (0, 0)))
        coming, latest = moments.of_requests(histories, contexts), histories.where(recent)
        lengths = np.diff(latest.starts)
        at = (latest.starts[:-1, None] + np.arange(lengths.max(initial=1))).clip(
            max=len(latest.item)
        )
        read = (np.pad(latest.item, (0, 1))[at], np.pad(latest.liked, (0, 1))[at], aspects[at])
        wishes = network(*map(_tensor, (*read, coming[:, None])))[np.arange(len(at)), lengths - 1]
        wishes[_tensor(lengths) == 0] = 0
        return np.array(network.against(wishes, slice(None)).cpu().numpy())

    return scores


def fit_history_network(
    histories: Histories, settings: HistorySettings, context: Context
) -> Learned:
    contexts = moments.contexts_of(histories)
    build = partial(HistoryNetwork, settings, histories.items, moments.values_an_aspect(contexts))
    stage, scorer = partial(_stage, contexts), partial(_scorer, contexts)
    weights = fitted_weights([build], stage, scorer, histories, context, settings.tune)
    return {"contexts": contexts, "weights": weights}


def history_scorer(settings: HistorySettings, learned: Learned) -> Scorer:
    sizes = (len(learned["weights"]["bias"]), moments.values_an_aspect(learned["contexts"]))
    network = restored(partial(HistoryNetwork, settings, *sizes), learned["weights"])
    return _scorer(learned["contexts"], network)
