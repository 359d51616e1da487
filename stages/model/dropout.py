"""Dropout. On a CPU its masks come from raw 16-bit draws, as PyTorch's are many times slower."""

import math

import numpy as np
import torch
from torch import Tensor


def dropout_mask(like: Tensor, rate: float, rng: np.random.Generator | None = None) -> Tensor:
    """0 with probability `rate` and else 1, in the shape, type and device of `like`.

    Without `rng`, PyTorch's own seed governs the draws.
    """
    rng = rng or np.random.default_rng(int(torch.randint(2**62, ())))
    if not like.is_cpu:  # drawn where it is used, so that nothing is copied at each step
        generator = torch.Generator(like.device).manual_seed(int(rng.integers(2**62)))
        return like.new_empty(like.shape).bernoulli_(1 - rate, generator=generator)
    count, bits = like.numel(), rng.bit_generator
    draws = bits.random_raw(count // 4 + 1).view(np.uint16)[:count]
    mask = (draws >= math.ceil(rate * 2**16)).view(np.uint8)
    return torch.from_numpy(mask).to(like).view(like.shape)
