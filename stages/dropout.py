"""Dropout masks from raw 16-bit draws: on a CPU, PyTorch's generator is many times slower."""

import math

import numpy as np
import torch
from torch import Tensor


def dropout_mask(like: Tensor, rate: float, rng: np.random.Generator) -> Tensor:
    """0 with probability `rate` and else 1, in the shape, type and device of `like`."""
    count = like.numel()
    draws = rng.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
    mask = (draws >= math.ceil(rate * 2**16)).view(np.uint8)
    return torch.from_numpy(mask).to(like).view(like.shape)
