"""What the exploration networks share: their device, their stored form, and a training loop."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import torch
from torch import Tensor, nn

from eddyline.store.artefacts import Arrays, Card

Module = TypeVar("Module", bound=nn.Module)
Progress = Callable[[str, float], None]
"""Takes the name of a stage, and how much of it is done."""


def unwatched(stage: str, done: float) -> None:
    """The `Progress` of work that nobody follows."""


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def quick_dtype() -> torch.dtype:
    """bfloat16 is slower than float32 on a processor that only emulates it."""
    native = torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def arrays_of(tensors: Mapping[str, Tensor], prefix: str = "") -> Arrays:
    return {prefix + name: each.detach().cpu().numpy() for name, each in tensors.items()}


def tensors_of(arrays: Arrays, prefix: str = "") -> dict[str, Tensor]:
    return {
        k.removeprefix(prefix): torch.tensor(v) for k, v in arrays.items() if k.startswith(prefix)
    }


def filled(module: Module, card: Card, arrays: Arrays, prefix: str = "") -> Module:
    try:
        module.load_state_dict(tensors_of(arrays, prefix))
    except RuntimeError:
        raise card.mismatch() from None
    return module.to(device()).eval()


def schedule(step: int, steps: int) -> float:
    """The share of the top learning rate: a short warm-up, then a cosine."""
    return min((step + 1) / (0.03 * steps + 1), 1) * (1 + math.cos(math.pi * step / steps)) / 2


def minimise(
    loss: Callable[[], Tensor],
    parameters: Iterable[nn.Parameter],
    steps: int,
    rate: float,
    progress: Callable[[float], None],
    decay: float = 0.01,
) -> None:
    tuned = list(parameters)
    optimiser = torch.optim.AdamW(tuned, rate, (0.9, 0.98), weight_decay=decay, fused=True)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * schedule(step, steps)
        optimiser.zero_grad()
        loss().backward()
        nn.utils.clip_grad_norm_(tuned, 1.0)
        optimiser.step()
        progress((step + 1) / steps)
