"""The device, its random generator, and the narrowest float that it computes quickly."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from seqbench.core.workers import worker_count


def best_device() -> torch.device:
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    if accelerator is None:
        return torch.device("cpu")
    if worker_count() > 1:
        torch.accelerator.set_device_index(int(os.environ["LOCAL_RANK"]))
    return accelerator


@contextmanager
def draws_from(seed: int) -> Iterator[None]:
    """Seeds torch's global generators for a block, and gives the caller's own back after it."""
    device = best_device()
    in_use = [] if device.type == "cpu" else [torch.accelerator.current_device_index()]
    with torch.random.fork_rng(in_use, device_type=device.type):
        torch.default_generator.manual_seed(seed)
        if in_use:
            torch.get_device_module(device).manual_seed(seed)
        yield


def fast_float(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32
