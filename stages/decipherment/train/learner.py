"""A model with its optimisers on one device: a step of training, and the held-out loss."""

import math
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
import torch.distributed as dist
from torch import Tensor
from torch.nn.parallel import DistributedDataParallel

from ...model import tokens
from ...model.network import Decipherer
from ...params.train import Train
from .batches import Pairs
from .optimisers import optimisers

_CPU_ACTIVATION_BYTES = 4 * 2**30


def fitting_rows(model: Decipherer, length: int, device: torch.device) -> int:
    """How many sentences one pass can hold, by a generous count of its activations in fp32."""
    config = model.config
    floats = 7 * config.d_ff + 12 * config.d_model + 5 * config.num_heads * length
    row = 4 * floats * length * (config.num_layers + config.num_decoder_layers)
    budget = _CPU_ACTIVATION_BYTES
    if device.type == "cuda":
        # Weights, their bf16 copies, gradients and AdamW's two moments.
        fixed = 18 * sum(weight.numel() for weight in model.parameters())
        budget = int(0.8 * torch.cuda.get_device_properties(device).total_memory) - fixed
    return max(1, budget // row)


@dataclass(frozen=True)
class Pass:
    source: Tensor
    target: Tensor
    weights: Tensor  # of the decoder's loss and the auxiliary loss: 0 where it does not count
    rows: int  # the decoder reads so many


class Learner:
    """Every process is given the whole batch and takes its share, in passes of `rows` sentences."""

    def __init__(
        self, model: Decipherer, train: Train, device: torch.device, dtype: torch.dtype, rows: int
    ) -> None:
        self.model, self.train, self.device, self.rows = model.to(device), train, device, rows
        self.optimisers = optimisers(model, train, dtype)
        self.autocast = torch.autocast(device.type, torch.bfloat16, dtype == torch.bfloat16)
        self.rank, self.world = 0, 1
        self.parallel: Any = model
        if dist.is_initialized():
            self.rank, self.world = dist.get_rank(), dist.get_world_size()
            self.parallel = DistributedDataParallel(model, gradient_as_bucket_view=True)

    def _passes(self, pairs: Pairs, decoded: int) -> list[Pass]:
        """The decoder reads the first `decoded` pairs. A process with no share idles for a pass."""
        order = sorted(range(len(pairs)), key=lambda at: len(pairs[at][1]))
        share, passes = order[self.rank :: self.world], []
        for part in np.array_split(share or [0], math.ceil(len(share) / self.rows) or 1):
            rows = int((part < decoded).sum())
            chosen = (pairs[at] for at in sorted(part, key=lambda at: at >= decoded))
            source, target = (tokens.encode(texts) for texts in zip(*chosen, strict=True))
            weights = torch.tensor([rows > 0, True]) * bool(share)
            source, target, weights = (each.to(self.device) for each in (source, target, weights))
            # The decoder reads at least one, since every weight must get a gradient.
            passes.append(Pass(source, target, weights, max(1, rows)))
        return passes

    def _losses(self, model: Any, each: Pass) -> Tensor:
        with self.autocast:
            return (
                model(each.source, each.target, self.train.guessed_prefix, each.rows) * each.weights
            )

    def _per_token(self, total: Tensor, pairs: Pairs) -> float:
        if self.world > 1:
            dist.all_reduce(total)
        return total.item() / _token_count(pairs)

    def step(self, pairs: Pairs, rate_factor: float) -> float:
        """Update the weights and return the decoder's loss per token."""
        self.model.train()
        # Without the auxiliary loss, an example that the decoder skips would teach nothing.
        decoded = pairs[: self.train.decoder_batch] if self.train.auxiliary_weight else pairs
        total, passes = torch.zeros((), device=self.device), self._passes(pairs, len(decoded))
        for number, each in enumerate(passes, 1):
            wait = self.world > 1 and number < len(passes)
            with self.parallel.no_sync() if wait else nullcontext():
                main, auxiliary = self._losses(self.parallel, each)
                auxiliary = self.train.auxiliary_weight * auxiliary / _token_count(pairs)
                # DDP averages over processes.
                ((main / _token_count(decoded) + auxiliary) * self.world).backward()
            total += main.detach()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.train.clip, foreach=True)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * rate_factor
            optimiser.step()
            # DDP's buckets hold the gradients, and new ones beside them would take as much again.
            optimiser.zero_grad(set_to_none=self.world == 1)
        return self._per_token(total, decoded)

    @torch.no_grad()
    def loss(self, pairs: Pairs) -> float:
        self.model.eval()
        total = torch.zeros((), device=self.device)
        for each in self._passes(pairs, len(pairs)):
            total += self._losses(self.model, each)[0]
        return self._per_token(total, pairs)

    def state(self) -> dict[str, Any]:
        moments = [optimiser.state_dict() for optimiser in self.optimisers]
        return {"weights": self.model.state_dict(), "optimisers": moments}

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["weights"])
        for optimiser, moments in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(moments)


def _token_count(pairs: Pairs) -> int:
    return sum(len(plain) + 1 for _, plain in pairs)
