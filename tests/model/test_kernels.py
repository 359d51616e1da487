import pytest
import torch
import torch.nn.functional as F

from stages.model.norm import rms_norm
from stages.model.packing import frozen_linear


def test_the_norm_and_its_gradients_are_pytorchs():
    torch.manual_seed(0)
    x, weight = torch.randn(3, 5, 16) + 1, torch.randn(16)
    inputs, upstream = (x.requires_grad_(), weight.requires_grad_()), torch.randn(3, 5, 16)
    ours, theirs = rms_norm(x, weight, 1e-6), F.rms_norm(x, (16,), weight, 1e-6)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(*(torch.autograd.grad(y, inputs, upstream) for y in (ours, theirs)))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("shape", [(1, 24), (7, 3, 24)])
def test_a_frozen_linear_layer_is_pytorchs(dtype, shape):
    torch.manual_seed(0)
    x, weight, bias = (torch.randn(size).to(dtype) for size in (shape, (10, 24), 10))
    torch.testing.assert_close(frozen_linear(weight, bias)(x), F.linear(x, weight, bias))
