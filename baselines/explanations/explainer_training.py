"""Trains and runs the explainer."""

from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from seqbench.baselines.explanations.explainer_network import ExplainerNetwork
from seqbench.baselines.explanations.occurrences import oracle
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, padded, shuffled_batches, within_budget
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.readers import Texts, pretrained_in, trained_weights, with_weights
from seqbench.baselines.neural.training import Stage, seeded, train
from seqbench.benchmarks.arrays import Floats
lazy from seqbench.baselines.explanations.explainer import Settings

_SENTENCES_READ_AT_ONCE = 1024


class _Rulings:
    def __init__(self, rows: pl.DataFrame, settings: Settings, learned: Learned) -> None:
        texts = rows.select(pl.concat_list("claim", "sentences")).to_series()
        self.sizes = texts.list.len().to_numpy().astype(np.intp)
        self.starts, flat = np.cumsum(self.sizes) - self.sizes, texts.explode().fill_null("")
        self.texts = Texts.of(flat, settings, learned)
        place = np.arange(len(flat)) - self.starts.repeat(self.sizes)
        cues = [flat.str.len_chars() / 100, place, self.sizes.repeat(self.sizes) - place]
        self.cues = torch.tensor(np.log1p(np.column_stack(cues)), dtype=torch.float32)

    def read(self, network: ExplainerNetwork, batch: Rows) -> tuple[Tensor, Tensor, Tensor]:
        """The sentences' log-odds, which of them are real, and the verdicts' scores."""
        spans = [range(self.starts[at], self.starts[at] + self.sizes[at]) for at in batch]
        places, mask = padded(spans)
        texts, mask = self.texts[places[mask].numpy()], mask.to(best_device())
        odds, verdicts = network(texts, self.cues[places].to(best_device()), mask)
        return odds, mask[:, 1:], verdicts

    @torch.inference_mode()
    def answers(self, network: ExplainerNetwork, most: int) -> tuple[list[list[int]], Floats]:
        picks: list[list[int]] = [[] for _ in self.sizes]
        verdicts = np.zeros((len(picks), network.judge.out_features))
        for batch in within_budget(self.sizes, _SENTENCES_READ_AT_ONCE):
            odds, _, scores = self.read(network, batch)
            verdicts[batch] = scores.cpu()
            for at, own in zip(batch, odds.cpu().numpy(), strict=True):
                picks[at] = sorted(np.argsort(-own[: self.sizes[at] - 1])[:most].tolist())
        return picks, verdicts


def _network(learned: Learned, settings: Settings, seed: int = 0) -> ExplainerNetwork:
    return seeded(partial(ExplainerNetwork, settings, len(learned["verdicts"])), seed)


def read_rulings(
    learned: Learned, rows: pl.DataFrame, settings: Settings
) -> tuple[list[list[int]], Floats]:
    network = with_weights(_network(learned, settings), learned["weights"])
    return _Rulings(rows, settings, learned).answers(network, settings.picks)


def fit_explainer(
    rows: pl.DataFrame, dev: pl.DataFrame, settings: Settings, context: Context
) -> Learned:
    names = rows["verdict"].to_numpy() if settings.joint else np.zeros(0, str)
    verdicts, verdict_of = np.unique(names, return_inverse=True)
    learned: Learned = {"verdicts": verdicts.tolist()}
    own, held = _Rulings(rows, settings, learned), _Rulings(dev, settings, learned)
    network, score = _network(learned, settings, context.seed), context.scorer(dev)
    best = oracle(rows, 2, settings.picks)

    def batches(random: np.random.Generator) -> list[Rows]:
        return shuffled_batches(np.arange(len(rows)), own.sizes, settings.batch_size, random)

    def loss(batch: Rows) -> Tensor:
        odds, real, scores = own.read(network, batch)
        truth = torch.zeros_like(odds)
        for line, at in enumerate(batch):
            truth[line, best[at]] = 1
        missed = binary_cross_entropy_with_logits(odds[real], truth[real])
        if settings.joint:
            given = torch.tensor(verdict_of[batch], device=best_device())
            missed = missed + settings.verdict_weight * cross_entropy(scores, given)
        return missed

    def dev_score() -> float:
        return score(held.answers(network, settings.picks)[0])

    stage = Stage(
        "picks", batches, loss, settings.epochs, settings.learning_rate, dev_score, anneal=True
    )
    train(network, stage, context, pretrained_in(network))
    return learned | {"weights": trained_weights(network)}
