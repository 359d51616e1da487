"""T5's RMS norm. On a CPU, PyTorch takes a dozen passes over the data for it and its gradient."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor


class _RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, epsilon: float) -> Tensor:
        squares = torch.linalg.vector_norm(x, dim=-1, keepdim=True).square_()
        scale = squares.div_(x.shape[-1]).add_(epsilon).rsqrt_()
        context.save_for_backward(x, weight, scale)
        return (x * scale).mul_(weight)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        """LayerNorm's fused gradient at a mean of 0, less what it takes off for the mean."""
        (x, weight, scale), gradient = context.saved_tensors, gradient.contiguous()
        zero, wanted = torch.zeros_like(scale), [True, True, False]
        of_x, of_weight, _ = torch.ops.aten.native_layer_norm_backward(
            gradient, x, weight.shape, zero, scale, weight, None, wanted
        )
        return of_x.add_((gradient @ weight)[..., None] * scale / x.shape[-1]), of_weight, None


def rms_norm(x: Tensor, weight: Tensor, epsilon: float) -> Tensor:
    if x.is_cpu:
        return _RmsNorm.apply(x, weight, epsilon)
    return F.rms_norm(x, x.shape[-1:], weight, epsilon)
