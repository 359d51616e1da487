"""GPT-2's token counts and perplexities, in batches of like length."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import GPT2Model

from ..model.loading import load_config, load_tokenizer, load_weights
from ..model.packing import frozen_linear
from ..runtime.errors import UserError
from ..text.batching import by_length

_BATCH_TOKENS = {"cpu": 768, "cuda": 8192}
_VOCABULARY_BLOCK = 2048  # the logits of one block stay in the CPU's cache
_EXACT_RIVALS = 8


class _Lowered(nn.Module):
    """A frozen module that works in `dtype` inside a model that works in fp32."""

    def __init__(self, inner: nn.Module, dtype: torch.dtype) -> None:
        super().__init__()
        self.inner, self.dtype = inner, dtype

    def forward(self, x: Tensor) -> Tensor:
        return self.inner(x.to(self.dtype)).float()


def _linear(layer: Any, dtype: torch.dtype, outputs: slice = slice(None)) -> nn.Module:
    """From GPT-2's Conv1D, whose weight is transposed."""
    return frozen_linear(layer.weight.T[outputs].to(dtype), layer.bias[outputs].to(dtype))


class _QueriesKeysValues(nn.Module):
    """Queries and keys stay in fp32: with them lowered, some perplexities are over 1% off."""

    def __init__(self, layer: Any, dtype: torch.dtype) -> None:
        super().__init__()
        values = 2 * len(layer.bias) // 3
        self.exact = _linear(layer, torch.float32, slice(values))
        self.values = _Lowered(_linear(layer, dtype, slice(values, None)), dtype)

    def forward(self, x: Tensor) -> Tensor:
        return torch.cat([self.exact(x), self.values(x)], -1)


class LanguageModel:
    def __init__(self, folder: Path, device: torch.device, dtype: torch.dtype) -> None:
        config = load_config(folder)
        if config.model_type != "gpt2":
            raise UserError(
                f"the language model must be a GPT-2, and {folder} is {config.model_type}"
            )
        self.tokenizer = load_tokenizer(folder, config.vocab_size)
        if config.activation_function == "gelu_new":
            config.activation_function = "gelu_pytorch_tanh"  # the same function, in one operation
        self.body = load_weights(GPT2Model, folder, config=config, dtype=torch.float32)
        self.body.to(device).requires_grad_(False)
        for depth, block in enumerate(self.body.h):
            # Every later block magnifies the first one's rounding, so that one stays in fp32.
            attention, dense, own = block.attn, block.mlp, dtype if depth else torch.float32
            attention.c_attn = _QueriesKeysValues(attention.c_attn, own)
            attention.c_proj = _Lowered(_linear(attention.c_proj, own), own)
            dense.c_fc, dense.c_proj = _linear(dense.c_fc, own), _linear(dense.c_proj, own)
            block.mlp = _Lowered(dense, own)
        self.device, self.dtype = device, dtype
        self.limit = self.body.config.n_positions
        # All logits share a large offset, which would use up bf16's few digits. Taking the mean
        # row out of the head removes it and leaves the softmax as it was.
        self.head = self.body.wte.weight - self.body.wte.weight.mean(0)
        self.blocks = [frozen_linear(rows.to(dtype)) for rows in self.head.split(_VOCABULARY_BLOCK)]

    def tokenise(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(texts, split_special_tokens=True)["input_ids"]

    def _surprisal(self, states: Tensor, targets: Tensor) -> Tensor:
        """-log p of each target. Its own logit and its main rivals' are exact, whatever `dtype`."""
        own = (states * self.head[targets]).sum(-1)
        lowered, rivals = states.to(self.dtype), []
        for number, block in enumerate(self.blocks):
            logits = block(lowered).float()
            if number == 0:  # it has the commonest tokens, and so most of the probability
                best = logits.topk(_EXACT_RIVALS, sorted=False).indices
                logits.scatter_(1, best, (self.head[best] @ states[:, :, None])[..., 0])
            (inside,) = torch.where(targets // _VOCABULARY_BLOCK == number)
            logits[inside, targets[inside] % _VOCABULARY_BLOCK] = own[inside]
            top = logits.amax(-1, keepdim=True)
            rivals.append(logits.sub_(top).exp_().sum(-1).log_() + top[:, 0])
        return torch.stack(rivals).logsumexp(0) - own

    @torch.inference_mode()
    def perplexities(self, tokens: list[list[int]]) -> np.ndarray:
        """Over every token but the first, so NaN for a text of under two."""
        found = np.full(len(tokens), np.nan)
        defined = (at for at, ids in enumerate(tokens) if len(ids) > 1)
        budget = _BATCH_TOKENS[self.device.type]
        for batch, width in by_length(defined, lambda at: len(tokens[at]), budget):
            padded = [tokens[at] + [-1] * (width - len(tokens[at])) for at in batch]
            ids = torch.tensor(padded, device=self.device)
            real = ids[:, 1:] >= 0
            # Padding is on the right, where causal attention never looks, so it needs no mask.
            states = self.body(ids[:, :-1].clamp(min=0), use_cache=False).last_hidden_state
            surprisal = torch.zeros(real.shape, device=self.device)
            surprisal[real] = self._surprisal(states[real], ids[:, 1:][real])
            found[batch] = (surprisal.sum(1) / real.sum(1)).exp().cpu().numpy()
        return found
