"""The one training loop: device, mixed precision, early stopping, checkpoints and progress."""

import copy
import math
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch

from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.device import best_device, fast_float
from seqbench.core.errors import InputError
from seqbench.core.progress import say, track
from seqbench.core.writes import new_file

CHECKPOINT_EVERY_SECONDS = 60
_MAX_GRADIENT_NORM = 5.0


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


@dataclass
class _Position:
    epoch: int = 0
    step: int = 0
    best_epoch: int = -1
    best_score: float = -math.inf
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)


def seeded[Network: torch.nn.Module](build: Callable[[], Network], seed: int) -> Network:
    """A new network on the best device, with first weights that follow from the seed."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        return build().to(best_device())


def weights_of(network: torch.nn.Module) -> Learned:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def restored[Network: torch.nn.Module](build: Callable[[], Network], weights: Learned) -> Network:
    network = seeded(build, 0)
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return network.eval()


def _resume(path: Path, network: torch.nn.Module, optimiser: torch.optim.Optimizer) -> _Position:
    try:
        saved: dict[str, Any] = torch.load(path, best_device(), weights_only=True)
        network.load_state_dict(saved["network"])
    except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
        raise InputError(f"The checkpoint {path} does not fit this run. Remove it.") from error
    optimiser.load_state_dict(saved["optimiser"])
    return _Position(**saved["position"])


def train[Batch](network: torch.nn.Module, stage: Stage[Batch], context: Context) -> None:
    """Trains in place. A run that was killed ends with the same weights as one that was not."""
    device = best_device()
    narrow = fast_float(device)
    optimiser = torch.optim.AdamW(
        network.parameters(), stage.learning_rate, weight_decay=stage.weight_decay, fused=True
    )
    path = context.workspace and context.workspace / f"{stage.name}.pt"
    at, saved_at = _Position(), time.monotonic()
    if path and path.exists():
        at = _resume(path, network, optimiser)
        say(f"{stage.name}: resuming after {at.epoch} epochs and {at.step} steps")

    def checkpoint() -> None:
        nonlocal saved_at
        saved_at = time.monotonic()
        if path:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            with new_file(path) as draft:
                torch.save(state | {"position": vars(at)}, draft)

    while at.epoch < stage.epochs and not (
        at.best_weights and at.epoch - at.best_epoch > stage.patience
    ):
        random = np.random.default_rng([context.seed, at.epoch, *stage.name.encode()])
        batches = stage.batches(random)
        # A seed a step, so that dropout repeats wherever a run is taken up again.
        steps = list(zip(batches, random.integers(2**31, size=len(batches)), strict=True))[
            at.step :
        ]
        title = f"{stage.name}, epoch {at.epoch + 1} of up to {stage.epochs}"
        network.train()
        for batch, seed in track(steps, title, len(steps)):
            (torch.default_generator if device.type == "cpu" else torch).manual_seed(int(seed))
            with torch.autocast(device.type, narrow, enabled=narrow != torch.float32):
                loss = stage.loss(batch)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), _MAX_GRADIENT_NORM, foreach=True)
            optimiser.step()
            at.step += 1
            if time.monotonic() - saved_at > CHECKPOINT_EVERY_SECONDS:
                checkpoint()
        network.eval()
        if stage.dev_score:
            score = stage.dev_score()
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
