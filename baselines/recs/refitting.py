"""Trains a network until practice questions stop gaining, and then anew on all the histories."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch

from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.training import Stage, seeded, train, weights_of
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.practice import practice
from seqbench.baselines.recs.ranker import Scorer
from seqbench.loaders.splits import stable_hash

_QUESTIONS = 1_500


def fitted_weights[Network: torch.nn.Module](
    builds: Sequence[Callable[[], Network]],
    stage_of: Callable[[Network, Histories], Stage[Any]],
    scorer_of: Callable[[Network], Scorer],
    histories: Histories,
    context: Context,
    tune: bool,
) -> Learned:
    """The held-out histories are the latest, with the newest items, so they are not left unused.

    The best of `builds` is kept. Without `tune`, the first trains for all of the stage's epochs.
    """
    if context.workspace:  # one run may fit several networks, each with checkpoints of its own
        own = stable_hash(f"{len(histories)} {histories.catalogue[0]} {histories.items}")
        context = replace(context, workspace=context.workspace / own)
    build, epochs = builds[0], None
    if tune:
        cases = practice(histories, context, _QUESTIONS)

        def tried(number: int) -> tuple[float, int, int]:
            trial = seeded(builds[number], context.seed)
            # Among the weights, so that it comes back with the best of them and from a checkpoint.
            trial.register_buffer("epochs", done := torch.zeros((), dtype=torch.long))

            def dev_score() -> float:
                done.add_(1)
                return cases.mrr(scorer_of(trial))

            stage = stage_of(trial, cases.rest)
            name = f"{stage.name} trial" + f" {number + 1}" * (number > 0)
            train(trial, replace(stage, name=name, dev_score=dev_score), context)
            return cases.mrr(scorer_of(trial)), number, int(done)

        _, best, epochs = max(map(tried, range(len(builds))))
        build = builds[best]
    network = seeded(build, context.seed)
    stage = stage_of(network, histories)
    train(network, replace(stage, epochs=epochs or stage.epochs), context)
    return weights_of(network)
