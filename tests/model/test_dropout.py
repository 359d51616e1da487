import numpy as np
import pytest
import torch

from stages.model.dropout import dropout_mask


@pytest.mark.parametrize("rate", [0, 0.1, 0.5])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_mask_drops_its_share_of_any_shape(rate, dtype):
    like = torch.empty(7, 101, 303, dtype=dtype)
    mask = dropout_mask(like, rate, np.random.default_rng(0))
    assert (mask.shape, mask.dtype) == (like.shape, dtype)
    assert set(mask.unique().tolist()) <= {0, 1}
    assert (mask == 0).float().mean() == pytest.approx(rate, abs=0.004)  # 3.7 standard errors


def test_pytorchs_seed_governs_a_mask_without_a_generator():
    masks = []
    for seed in (1, 1, 2):
        torch.manual_seed(seed)
        masks.append(dropout_mask(torch.empty(99), 0.5).tolist())
    assert masks[0] == masks[1] != masks[2]
