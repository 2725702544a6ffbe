"""The one training loop: device, mixed precision, early stopping, checkpoints and progress."""

import copy
import math
import time
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
import torch

from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.device import best_device, draws_from, fast_float
from seqbench.baselines.neural.together import from_first, sum_gradients
from seqbench.core.archives import unpacking
from seqbench.core.errors import InputError
from seqbench.core.progress import say, track
from seqbench.core.workers import worker_count, worker_rank
from seqbench.core.writes import new_file

CHECKPOINT_EVERY_SECONDS = 60
_MAX_GRADIENT_NORM = 5.0
_PRETRAINED_PACE = 0.1


@dataclass(frozen=True)
class Stage[Batch]:
    """One stretch of training, such as pretraining."""

    name: str
    #: One epoch's batches. The generator is the only source of chance that they may use.
    batches: Callable[[np.random.Generator], Sequence[Batch]]
    loss: Callable[[Batch], torch.Tensor]
    epochs: int
    learning_rate: float
    #: Higher is better. With one, the best epoch's weights are kept.
    dev_score: Callable[[], float] | None = None
    #: Epochs without a better dev score before stopping.
    patience: int = 3
    weight_decay: float = 0.01
    #: Whether the learning rate falls in a straight line to zero over the epochs.
    anneal: bool = False
    #: Batches whose gradients make one step. Under `torchrun` the workers share them out, so
    #: the steps are those of one process.
    batches_a_step: int = 1


@dataclass
class _Position:
    epoch: int = 0
    step: int = 0
    best_epoch: int = -1
    best_score: float = -math.inf
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)


def seeded[Network: torch.nn.Module](build: Callable[[], Network], seed: int) -> Network:
    """A new network on the best device, with first weights that follow from the seed."""
    with draws_from(seed):
        return build().to(best_device())


def weights_of(network: torch.nn.Module) -> Learned:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def restored[Network: torch.nn.Module](build: Callable[[], Network], weights: Learned) -> Network:
    network = seeded(build, 0)
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return network.eval()


def _checkpoint_in(path: Path | None) -> dict[str, Any] | None:
    if not path or not path.exists():
        return None
    # torch does not look at the checksums that it writes, and would read changed weights.
    with suppress(ValueError), unpacking(str(path)), zipfile.ZipFile(path) as packed:
        if packed.testzip() is None:
            saved: dict[str, Any] = torch.load(path, "cpu", weights_only=True)
            return saved
    say(f"The checkpoint {path} is damaged, so its stage starts again.")
    return None


def _resume(
    path: Path | None, network: torch.nn.Module, optimiser: torch.optim.Optimizer
) -> _Position:
    if not (saved := from_first(lambda: _checkpoint_in(path))):
        return _Position()
    try:
        network.load_state_dict(saved["network"])
    except RuntimeError as error:
        raise InputError(f"The checkpoint {path} does not fit this run. Remove it.") from error
    optimiser.load_state_dict(saved["optimiser"])
    return _Position(**saved["position"])


def _backward[Batch](
    network: torch.nn.Module, stage: Stage[Batch], step: Sequence[tuple[Batch, int]]
) -> None:
    device = best_device()
    narrow, shared = fast_float(device), stage.batches_a_step > 1
    for batch, seed in step[worker_rank() :: worker_count()] if shared else step:
        with draws_from(seed), torch.autocast(device.type, narrow, enabled=narrow != torch.float32):
            loss = stage.loss(batch) / len(step)
        loss.backward()  # type: ignore[no-untyped-call]
    if shared:
        sum_gradients(network)


def _optimiser(
    network: torch.nn.Module, stage: Stage[Any], pretrained: Sequence[torch.nn.Parameter]
) -> torch.optim.Optimizer:
    slow = set(pretrained)
    groups: list[dict[str, Any]] = [{"params": [p for p in network.parameters() if p not in slow]}]
    if pretrained:
        groups.append({"params": list(pretrained), "lr": stage.learning_rate * _PRETRAINED_PACE})
    return torch.optim.AdamW(
        groups, stage.learning_rate, weight_decay=stage.weight_decay, fused=True
    )


def train[Batch](
    network: torch.nn.Module,
    stage: Stage[Batch],
    context: Context,
    pretrained: Sequence[torch.nn.Parameter] = (),
) -> None:
    """Trains in place. A run that was killed ends with the same weights as one that was not.

    The `pretrained` parameters learn more slowly than the new ones round them.
    """
    optimiser = _optimiser(network, stage, pretrained)
    path = context.workspace and context.workspace / f"{stage.name}.pt"
    at, saved_at = _resume(path, network, optimiser), time.monotonic()
    if at.epoch or at.step:
        say(f"{stage.name}: resuming after {at.epoch} epochs and {at.step} steps")

    def checkpoint() -> None:
        nonlocal saved_at
        saved_at = time.monotonic()
        if path and worker_rank() == 0:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            # Given a path, torch would not say that the disk is full.
            with new_file(path) as draft, draft.open("wb") as file:
                torch.save(state | {"position": vars(at)}, file)

    while at.epoch < stage.epochs and not (
        at.best_weights and at.epoch - at.best_epoch > stage.patience
    ):
        random = np.random.default_rng([context.seed, at.epoch, *stage.name.encode()])
        batches = stage.batches(random)
        # A seed a batch, so that dropout repeats wherever a run is taken up again.
        seeds = random.integers(2**31, size=len(batches)).tolist()
        steps = list(batched(zip(batches, seeds, strict=True), stage.batches_a_step, strict=False))
        title = f"{stage.name}, epoch {at.epoch + 1} of up to {stage.epochs}"
        network.train()
        for step in track(steps[at.step :], title, len(steps) - at.step):
            if stage.anneal:
                done = (at.epoch + at.step / len(steps)) / stage.epochs
                for group, pace in zip(optimiser.param_groups, (1, _PRETRAINED_PACE), strict=False):
                    group["lr"] = stage.learning_rate * (1 - done) * pace
            optimiser.zero_grad()
            _backward(network, stage, step)
            torch.nn.utils.clip_grad_norm_(network.parameters(), _MAX_GRADIENT_NORM, foreach=True)
            optimiser.step()
            at.step += 1
            if time.monotonic() - saved_at > CHECKPOINT_EVERY_SECONDS:
                checkpoint()
        network.eval()
        if stage.dev_score:
            score = from_first(stage.dev_score)
            title += f": dev {score:.4f}"
            if score > at.best_score:
                at.best_epoch, at.best_score = at.epoch, score
                at.best_weights = copy.deepcopy(network.state_dict())
        say(title)
        at.epoch, at.step = at.epoch + 1, 0
        checkpoint()
    network.eval()
    if at.best_weights:
        network.load_state_dict(at.best_weights)
