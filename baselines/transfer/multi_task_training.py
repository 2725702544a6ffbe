"""Trains one network on several tasks, and then on the labels that it transfers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from seqbench.baselines.linear import balancing, likeliest
from seqbench.baselines.model import Answers, Context, Learned
from seqbench.baselines.neural.batching import Rows, shuffled_batches
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.readers import Texts, pretrained_in, trained_weights, with_weights
from seqbench.baselines.neural.training import Stage, seeded, train
from seqbench.baselines.transfer.multi_task_network import MultiTaskNetwork
from seqbench.benchmarks.arrays import Floats
lazy from seqbench.baselines.transfer.multi_task import Settings

_ROWS_FOR_SPREAD = 512


def _read(rows: pl.DataFrame, settings: Settings, learned: Learned) -> list[Texts]:
    return [Texts.of(rows[name], settings, learned) for name in ("text", "target")]


@torch.inference_mode()
def _main_scores(network: MultiTaskNetwork, pairs: list[Texts]) -> Floats:
    scores = torch.cat([network(*(part[at] for part in pairs)) for at in pairs[0].in_batches()])
    return np.asarray(scores[:, : network.main_labels].cpu().numpy(), np.float64)


def _network(learned: Learned, settings: Settings, seed: int = 0) -> MultiTaskNetwork:
    return seeded(partial(MultiTaskNetwork, settings, learned["set_of_label"]), seed)


def main_scores(learned: Learned, rows: pl.DataFrame, settings: Settings) -> Floats:
    network = with_weights(_network(learned, settings), learned["weights"])
    return _main_scores(network, _read(rows, settings, learned))


def fit_tasks(
    rows: pl.DataFrame,
    dev: tuple[pl.DataFrame, Callable[[Answers], float]],
    settings: Settings,
    context: Context,
) -> Learned:
    """The main task's rows come first."""
    sets, device = rows["set"].unique(maintain_order=True), best_device()
    rows = rows.with_columns(pl.col("set").cast(pl.Enum(sets)).to_physical().cast(pl.Int64))
    labels = rows.select("set", "label").unique().sort("set", "label").with_row_index("code")
    rows = rows.join(labels, ["set", "label"], maintain_order="left")
    learned: Learned = {"sets": sets.to_list(), "labels": labels["label"].to_list()}
    learned["set_of_label"] = labels["set"].to_list()
    pairs, dev_pairs = _read(rows, settings, learned), _read(dev[0], settings, learned)
    network = _network(learned, settings, context.seed)
    set_of, truth = (torch.tensor(rows[name].to_list(), device=device) for name in ("set", "code"))
    main, others = np.split(np.arange(len(rows)), [int((rows["set"] == 0).sum())])
    shares = np.concatenate([balancing(rows["code"][main], settings.balance), np.ones(len(others))])
    worth = torch.tensor(shares, dtype=torch.float32, device=device)

    def batches(random: np.random.Generator) -> list[tuple[Rows, Rows]]:
        own = shuffled_batches(main, pairs[0].lengths, settings.batch_size, random)
        return [(at, random.choice(others, 2 * len(at)) if len(others) else others) for at in own]

    def loss(batch: tuple[Rows, Rows], transfers: bool = False) -> Tensor:
        at, cut = np.concatenate(batch), len(batch[0])
        scores = network(*(part[at] for part in pairs))
        within = network.within(scores, set_of[at])
        missed = cross_entropy(within, truth[at], reduction="none") * worth[at]
        total = missed[:cut].mean()
        if len(others):
            total = total + settings.auxiliary_weight * missed[cut:].mean()
        if settings.transfer:
            guessed = network.transferred(scores)
            total = total + cross_entropy(guessed[:cut], truth[at][:cut])
            if transfers:
                own = scores[cut:, : network.main_labels].softmax(-1)
                total = total + mse_loss(own, guessed[cut:].detach().softmax(-1))
        return total

    def dev_score() -> float:
        return dev[1](likeliest(learned["labels"], _main_scores(network, dev_pairs)))

    stage = Stage("tasks", batches, loss, settings.epochs, settings.learning_rate, dev_score)
    train(network, stage, context, pretrained_in(network))
    if settings.transfer:
        second = replace(stage, name="transferred labels", loss=partial(loss, transfers=True))
        train(network, second, context, pretrained_in(network))
    if settings.label_embeddings:  # for `analyse labels`
        some = np.arange(0, len(rows), -(-len(rows) // _ROWS_FOR_SPREAD))
        with torch.inference_mode():
            places = network.placed(*(part[some] for part in pairs)).cpu().numpy()
        learned |= {"spread": np.cov(places.T), "rows": np.bincount(rows["code"])}
    return learned | {"weights": trained_weights(network)}
