"""Trains a mixture of domain experts."""

from functools import partial

import numpy as np
import polars as pl
import torch
from torch.nn.functional import cross_entropy, nll_loss

from seqbench.baselines.linear import balancing, likeliest
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, shuffled_batches
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.readers import Texts, pretrained_in, trained_weights, with_weights
from seqbench.baselines.neural.training import Stage, seeded, train
from seqbench.baselines.texts import plain_texts
from seqbench.baselines.transfer.experts_network import Experts, mixed, reversed_gradient
from seqbench.benchmarks.arrays import Floats
lazy from seqbench.baselines.transfer.domain_experts import Settings

_WEIGHTS_TRIED = 100


@torch.inference_mode()
def _members(network: Experts, texts: Texts) -> tuple[torch.Tensor, torch.Tensor]:
    members, weights, _ = zip(*(network(texts[rows]) for rows in texts.in_batches()), strict=True)
    return torch.cat(members).cpu(), torch.cat(weights).cpu()


def _network(learned: Learned, settings: Settings, seed: int = 0) -> Experts:
    return seeded(partial(Experts, settings, learned["domains"], len(learned["labels"])), seed)


def chances(learned: Learned, rows: pl.DataFrame, settings: Settings) -> Floats:
    network = with_weights(_network(learned, settings), learned["weights"])
    texts = Texts.of(plain_texts(rows), settings, learned)
    return np.asarray(mixed(*_members(network, texts)).exp().numpy(), np.float64)


def fit_experts(
    rows: pl.DataFrame, dev: pl.DataFrame, settings: Settings, context: Context
) -> Learned:
    labels, label_of = np.unique(rows["label"].to_numpy(), return_inverse=True)
    domains, domain_of = np.unique(rows["domain"].fill_null("").to_numpy(), return_inverse=True)
    learned: Learned = {"labels": labels.tolist(), "domains": len(domains)}
    texts, dev_texts = (Texts.of(plain_texts(part), settings, learned) for part in (rows, dev))
    held_out = context.unlabelled() if settings.adversary else rows.clear()
    unlabelled = Texts.of(plain_texts(held_out), settings, learned)
    network, score = _network(learned, settings, context.seed), context.scorer(dev)
    label, domain = (torch.tensor(codes, device=best_device()) for codes in (label_of, domain_of))
    worth = torch.tensor(balancing(labels[label_of]), dtype=torch.float32, device=best_device())

    def batches(random: np.random.Generator) -> list[tuple[Rows, Rows]]:
        # The held-out domain gets as many rows as a source domain has on average.
        extra = settings.batch_size // len(domains) * bool(len(unlabelled))
        own = shuffled_batches(np.arange(len(rows)), texts.lengths, settings.batch_size, random)
        return [(batch, random.integers(max(1, len(unlabelled)), size=extra)) for batch in own]

    def loss(batch: tuple[Rows, Rows]) -> torch.Tensor:
        at, others = batch
        members, weights, shared = network(texts[at])

        def missed(log_chances: torch.Tensor) -> torch.Tensor:
            return (nll_loss(log_chances, label[at], reduction="none") * worth[at]).mean()

        if settings.mixing == "none":
            total = missed(members[:, 0])
        else:
            # A row's own expert learns from it, and the mixture must do without that expert.
            own = members[torch.arange(len(at)), domain[at]]
            without = weights.scatter(1, domain[at][:, None], -1e9)
            total = (missed(own) + missed(mixed(members, without))) / 2
        if settings.mixing == "domain-classifier":
            total = total + cross_entropy(network.classifier(shared.detach()), domain[at])
        if settings.adversary:
            if len(others):
                shared = torch.cat([shared, network.readers[-1](unlabelled[others])])
            truth = torch.cat([domain[at], domain.new_full((len(others),), len(domains))])
            guess = network.adversary(reversed_gradient(shared, settings.adversary))
            total = total + cross_entropy(guess, truth)
        return total

    def score_of(members: torch.Tensor, weights: torch.Tensor) -> float:
        return score(likeliest(learned["labels"], mixed(members, weights).numpy()))

    def dev_score() -> float:
        return score_of(*_members(network, dev_texts))

    stage = Stage("experts", batches, loss, settings.epochs, settings.learning_rate, dev_score)
    train(network, stage, context, pretrained_in(network))
    learned["weights"] = trained_weights(network)
    if settings.mixing == "tuned-mean":
        members, equal = _members(network, dev_texts)
        drawn = np.random.default_rng(context.seed).dirichlet(
            np.ones(equal.shape[1]), _WEIGHTS_TRIED
        )
        tried = [equal[0], *torch.tensor(np.log(drawn), dtype=torch.float32)]
        best = max(tried, key=lambda shares: score_of(members, shares.expand_as(equal)))
        learned["weights"]["shares"] = best.numpy()
    return learned
