"""The optimisers and their schedule."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor
from torch.optim import Optimizer

from ...model.network import Decipherer
from ...params.train import AdamW, Train

_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Jordan et al., 2024


class BatchedMuon(Optimizer):
    """`torch.optim.Muon` with one batched iteration for all matrices of a shape.

    PyTorch's goes matrix by matrix and always in bf16, which crawls on a CPU without it.
    """

    def __init__(self, groups: list[dict[str, Any]], momentum: float, dtype: torch.dtype) -> None:
        super().__init__(groups, {})
        self.momentum, self.dtype = momentum, dtype

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        by_shape = defaultdict(list)
        for group in self.param_groups:
            for weight in group["params"]:
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                if "momentum" not in self.state[weight]:
                    self.state[weight]["momentum"] = torch.zeros_like(weight)
                momentum = self.state[weight]["momentum"].lerp_(weight.grad, 1 - self.momentum)
                update = weight.grad.lerp(momentum, self.momentum)
                rate = group["lr"] * max(1, weight.shape[0] / weight.shape[1]) ** 0.5
                if weight.shape[0] > weight.shape[1]:
                    weight, update = weight.T, update.T
                by_shape[update.shape].append((weight, update, rate))
        for members in by_shape.values():
            updates = self._orthogonalise(torch.stack([update for _, update, _ in members]))
            for (weight, _, rate), update in zip(members, updates, strict=True):
                weight.add_(update, alpha=-rate)

    def _orthogonalise(self, x: Tensor) -> Tensor:
        a, b, c = _NEWTON_SCHULZ
        x = (x / x.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)).to(self.dtype)
        for _ in range(5):
            gram = x @ x.mT
            x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
        return x.float()


def optimisers(model: Decipherer, train: Train, dtype: torch.dtype) -> list[Optimizer]:
    """Each group keeps its full rate as `peak`. AdamW has no weight decay, as in the thesis."""
    settings = train.optimiser

    def groups(by_rate: dict[float, Any]) -> list[dict[str, Any]]:
        return [{"params": weights, "lr": rate, "peak": rate} for rate, weights in by_rate.items()]

    muon, adamw = defaultdict(list), defaultdict(list)
    for name, weight in model.named_parameters():
        if isinstance(settings, AdamW):
            adamw[settings.rate].append(weight)
        elif "relative_attention_bias" in name:
            adamw[settings.bias_rate].append(weight)
        elif ".block." not in name or weight.ndim != 2:
            adamw[settings.adamw_rate].append(weight)
        else:
            # T5 leaves attention unscaled and makes up for it with small query matrices.
            scale = model.config.d_kv**-0.5 if name.endswith(".q.weight") else 1
            muon[settings.rate * scale].append(weight)
    found: list[Optimizer] = [torch.optim.AdamW(groups(adamw), weight_decay=0, fused=True)]
    if not isinstance(settings, AdamW):
        matrices = groups(muon)
        for group in matrices:  # all shrink alike, whatever their own rate
            group["weight_decay"] = settings.weight_decay * settings.rate / group["peak"]
        found.append(BatchedMuon(matrices, settings.momentum, dtype))
    return found


def rate_factor(step: int, steps: int, train: Train) -> float:
    """Linear warm-up, a plateau and linear decay. With warmup + decay = 1 it is the Trainer's."""
    rising = step / (train.warmup * steps) if train.warmup else 1
    falling = (steps - step) / (train.decay * steps) if train.decay else 1
    return min(1, rising, falling)
