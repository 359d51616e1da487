"""One forward pass over transformers' T5 modules, for training and for cached decoding.

transformers builds, loads and saves the weights. The pass is written here because its own has no
place for absolute positions, regrows its cache at every token, and spells out GELU in eight
operations. Tests hold the two together.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import T5Config, T5ForConditionalGeneration

from ..params.train import Scratch
from .dropout import dropout_mask
from .norm import rms_norm
from .packing import freeze_linears
from .tokens import EOS, PAD

ASCII_IDS = 128  # enough for a to z and the space; a new model needs none of ByT5's other 256 ids

Part = Any  # one of transformers' modules, whose attributes mypy cannot see
KeysValues = tuple[Tensor, Tensor]  # each (batch, heads, positions, d_head)


@dataclass
class Memory:
    """What the decoder reads of the encoder: the same for every token, so computed once."""

    layers: list[KeysValues]
    mask: Tensor | None  # (batch, 1, 1, positions), added to the scores


def _product(left: Tensor, right: Tensor) -> Tensor:
    """`left @ right`. One row gives a weighted sum of rows, which has a faster CPU kernel."""
    if left.shape[-2] > 1 or torch.is_grad_enabled() or left.dtype != right.dtype:
        return left @ right
    table, weights = right.flatten(0, 2), left.flatten(0, 2)
    rows = torch.arange(len(table), dtype=torch.int32).view(weights.shape)
    sums = F.embedding_bag(rows, table, mode="sum", per_sample_weights=weights)
    return sums.view(*left.shape[:-1], -1)


class Decipherer(nn.Module):
    """A T5 with the two optional aids that let a small one learn: see docs/cipher-study.md."""

    def __init__(self, t5: T5ForConditionalGeneration, positions: int, auxiliary: bool) -> None:
        super().__init__()
        self.t5, self.config = t5, t5.config
        width = self.config.d_model
        self.aids = nn.ParameterDict()
        if positions:
            # Small at first: Vigenère is learned sooner while they hardly disturb the letters.
            self.aids["encoder_positions"] = 0.1 * torch.randn(positions, width)
            self.aids["decoder_positions"] = torch.randn(positions, width)
        if auxiliary:
            self.aids["letter_head"] = torch.zeros(self.config.vocab_size, width)

    @property
    def dtype(self) -> torch.dtype:
        """That of the blocks' matrices, which `for_decoding` may have lowered."""
        return self.t5.encoder.block[0].layer[0].SelfAttention.q.weight.dtype

    def for_decoding(self, device: torch.device, dtype: torch.dtype) -> "Decipherer":
        """Lower the blocks' matrices once. Norms, the residual stream and the head stay fp32."""
        for stack in (self.t5.encoder, self.t5.decoder):
            for module in stack.modules():
                if isinstance(module, nn.Linear):
                    module.to(dtype)
        freeze_linears(self.to(device).requires_grad_(False))
        return self.eval()

    def _drop(self, x: Tensor) -> Tensor:
        rate = self.config.dropout_rate
        if not (rate and self.training):
            return x
        return x * dropout_mask(x, rate).div_(1 - rate)

    def _norm(self, norm: Part, x: Tensor) -> Tensor:
        return rms_norm(x, norm.weight, self.config.layer_norm_epsilon)

    def _enter(self, layer: Part, x: Tensor) -> Tensor:
        """The normed input of a layer, lowered once rather than by each matrix that reads it."""
        kind = x.device.type
        dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else self.dtype
        return self._norm(layer.layer_norm, x).to(dtype)

    def _heads(self, projection: Part, x: Tensor) -> Tensor:
        return projection(x).unflatten(-1, (self.config.num_heads, -1)).transpose(1, 2)

    def _attend(self, attention: Part, x: Tensor, kv: KeysValues, bias: Tensor | None) -> Tensor:
        query, (keys, values) = self._heads(attention.q, x), kv
        bias = bias if bias is None else bias.to(query.dtype)
        if x.is_cpu:
            # The CPU's fused kernel gives the bias no gradient, and is five times slower than
            # this for one query in bf16.
            scores = _product(query, keys.mT)
            weights = self._drop((scores if bias is None else scores.add_(bias)).softmax(-1))
            mixed = _product(weights, values)
        else:
            rate = self.config.dropout_rate * self.training
            # Not cuDNN's kernel, which makes a plan for each new shape.
            with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
                mixed = F.scaled_dot_product_attention(query, keys, values, bias, rate, scale=1.0)
        return self._drop(attention.o(mixed.transpose(1, 2).flatten(2)))

    def _self_attend(
        self,
        layer: Part,
        x: Tensor,
        bias: Tensor,
        cache: KeysValues | None = None,
        start: int = 0,
    ) -> Tensor:
        attention, normed = layer.SelfAttention, self._enter(layer, x)
        kv = self._heads(attention.k, normed), self._heads(attention.v, normed)
        if cache is not None:
            for stored, new in zip(cache, kv, strict=True):
                stored[:, :, start : start + x.shape[1]] = new
        # The whole cache, its future masked by the bias: a slice would be copied at every step.
        return x + self._attend(attention, normed, cache or kv, bias)

    def _feed_forward(self, layer: Part, x: Tensor) -> Tensor:
        dense, normed = layer.DenseReluDense, self._enter(layer, x)
        hidden = F.gelu(dense.wi_0(normed), approximate="tanh") * dense.wi_1(normed)
        return x + self._drop(dense.wo(self._drop(hidden)))

    def _placed(self, x: Tensor, positions: str, start: int = 0) -> Tensor:
        return x + self.aids[positions][start : start + x.shape[1]] if positions in self.aids else x

    def position_bias(self, stack: Part, length: int) -> Tensor:
        """(1, heads, length, length), causal for the decoder. Each offset is looked up once."""
        attention = stack.block[0].layer[0].SelfAttention
        table = attention.relative_attention_bias
        offsets = torch.arange(1 - length, length, device=table.weight.device)
        buckets = attention._relative_position_bucket(
            offsets,
            bidirectional=not stack.is_decoder,
            num_buckets=self.config.relative_attention_num_buckets,
            max_distance=self.config.relative_attention_max_distance,
        )
        by_offset = table(buckets).T.contiguous()
        if stack.is_decoder:
            by_offset = by_offset.masked_fill(offsets > 0, -torch.inf)
        return by_offset.unfold(1, length, 1).flip(1).contiguous()[None]

    def _padding(self, ids: Tensor) -> Tensor | None:
        padding = (ids == PAD)[:, None, None]
        return torch.where(padding, -torch.inf, 0.0).to(self.dtype) if padding.any() else None

    def _encoder_bias(self, ids: Tensor) -> Tensor:
        bias, mask = self.position_bias(self.t5.encoder, ids.shape[1]), self._padding(ids)
        return bias if mask is None else bias.to(self.dtype) + mask

    def encoder_states(self, ids: Tensor) -> Iterator[Tensor]:
        """The embeddings, and then the states after each of the encoder's layers."""
        bias = self._encoder_bias(ids)
        yield (x := self._drop(self._placed(self.t5.shared(ids), "encoder_positions")))
        for block in self.t5.encoder.block:
            x = self._feed_forward(block.layer[1], self._self_attend(block.layer[0], x, bias))
            yield x

    def first_attention(self, ids: Tensor) -> Tensor:
        """(batch, heads, queries, keys): the weights of the encoder's first layer."""
        layer = self.t5.encoder.block[0].layer[0]
        x, attention = self._enter(layer, next(self.encoder_states(ids))), layer.SelfAttention
        scores = self._heads(attention.q, x) @ self._heads(attention.k, x).mT
        return (scores.float() + self._encoder_bias(ids)).softmax(-1)

    def encode(self, ids: Tensor, rows: int | None = None) -> tuple[Tensor, Memory]:
        """The encoder's states, and what the decoder reads of them in the first `rows`."""
        (x,), mask = deque(self.encoder_states(ids), maxlen=1), self._padding(ids)
        x = self._drop(self._norm(self.t5.encoder.final_layer_norm, x))
        # The decoder's own positions on what it reads let it find its place within 100 steps.
        states = self._placed(x[:rows], "decoder_positions").to(self.dtype)
        crosses = [block.layer[1].EncDecAttention for block in self.t5.decoder.block]
        layers = [(self._heads(cross.k, states), self._heads(cross.v, states)) for cross in crosses]
        return x, Memory(layers, mask if mask is None else mask[:rows])

    def decode(
        self,
        ids: Tensor,
        memory: Memory,
        bias: Tensor,
        cache: list[KeysValues] | None = None,
        start: int = 0,
    ) -> Tensor:
        """Logits after each of `ids`, which stand from `start` on. `bias` has their rows."""
        stack = self.t5.decoder
        x = self._drop(self._placed(self.t5.shared(ids), "decoder_positions", start))
        for depth, block in enumerate(stack.block):
            own, cross, dense = block.layer
            x = self._self_attend(own, x, bias, cache[depth] if cache else None, start)
            normed = self._enter(cross, x)
            x = x + self._attend(cross.EncDecAttention, normed, memory.layers[depth], memory.mask)
            x = self._feed_forward(dense, x)
        return self.t5.lm_head(self._drop(self._norm(stack.final_layer_norm, x)))

    def forward(
        self, source: Tensor, target: Tensor, guessed_prefix: bool = False, rows: int | None = None
    ) -> Tensor:
        """The decoder's loss on the first `rows` and the auxiliary loss, each summed over tokens.

        With `guessed_prefix` the decoder reads the auxiliary head's guesses, if there is one, in
        place of the target: they hold errors like those it will read when it decodes.
        """

        def loss(logits: Tensor) -> Tensor:
            logits, wanted = logits.flatten(0, 1).float(), target[: len(logits)].flatten()
            return F.cross_entropy(logits, wanted, ignore_index=PAD, reduction="sum")

        states, memory = self.encode(source, rows)
        prefix, auxiliary = target[:rows], states.new_zeros(())
        if "letter_head" in self.aids:
            letters = F.linear(states, self.aids["letter_head"])
            auxiliary = loss(letters)
            prefix = letters[:rows].argmax(-1) if guessed_prefix else prefix
        shifted = F.pad(prefix[:, :-1], (1, 0), value=PAD)
        bias = self.position_bias(self.t5.decoder, target.shape[1])
        return torch.stack([loss(self.decode(shifted, memory, bias)), auxiliary])


def new_t5(shape: Scratch) -> T5ForConditionalGeneration:
    """A T5 in ByT5's style whose blocks start as the identity."""
    config = T5Config(
        vocab_size=ASCII_IDS,
        d_model=shape.d_model,
        d_ff=shape.d_ff,
        d_kv=shape.d_head,
        num_heads=shape.heads,
        num_layers=shape.encoder_layers,
        num_decoder_layers=shape.decoder_layers,
        relative_attention_num_buckets=shape.buckets,
        relative_attention_max_distance=shape.max_distance,
        feed_forward_proj="gated-gelu",
        dropout_rate=0.0,
        tie_word_embeddings=False,
        decoder_start_token_id=PAD,
        pad_token_id=PAD,
        eos_token_id=EOS,
    )
    t5 = T5ForConditionalGeneration(config)
    # transformers ties the head to the embeddings whatever the config says.
    t5.lm_head.weight = nn.Parameter(torch.zeros_like(t5.shared.weight))
    for name, weight in t5.named_parameters():
        if name.endswith((".o.weight", ".wo.weight")):
            nn.init.zeros_(weight)
    return t5
