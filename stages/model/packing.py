"""Frozen linear layers on an x86 CPU, with their weights laid out once for oneDNN.

PyTorch lays bf16 weights out anew at every product, and gives fp32 ones to MKL, which runs at half
speed on AMD's CPUs. These are the two operators that `torch.compile` puts in their place.
"""

import torch
from torch import Tensor, nn

_ROWS = 1024  # the layout is chosen for about so many


class Packed(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        """`weight` is (outputs, inputs)."""
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight.detach().contiguous(), _ROWS)
        self.bias = bias if bias is None else bias.detach()

    def forward(self, x: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(x, self.weight, self.bias, "none", [], "")


def frozen_linear(weight: Tensor, bias: Tensor | None = None) -> nn.Module:
    kernels = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if (
        weight.is_cpu
        and kernels
        and (weight.dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
    ):
        return Packed(weight, bias)
    layer = nn.Linear(1, 1, bias is not None)
    layer.weight = nn.Parameter(weight, requires_grad=False)
    if bias is not None:
        layer.bias = nn.Parameter(bias, requires_grad=False)
    return layer


def freeze_linears(model: nn.Module) -> None:
    """After this the model can be neither trained, moved nor saved."""
    for parent in list(model.modules()):
        for name, child in list(parent.named_children()):
            if type(child) is nn.Linear:
                setattr(parent, name, frozen_linear(child.weight, child.bias))
