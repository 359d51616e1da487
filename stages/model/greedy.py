"""Batched greedy decoding over a cache that is allocated ahead, in blocks."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import torch
from torch import Tensor

from . import tokens
from .network import Decipherer, KeysValues, Memory

_CPU_ENCODER_ROWS = 8  # the encoder is fastest while its attention scores fit the cache
_GPU_STEPS = 8  # between counts of the rows that have ended: each makes the host wait
_CACHE_GROWTH = 25  # positions at a time: every step reads the whole cache, filled or not


def batch_rows(model: Decipherer, length: int) -> int:
    """How many sentences to decode at once, from the bytes that one takes and one step reads."""
    config, device = model.config, model.t5.device
    cache = 4 * config.num_decoder_layers * config.num_heads * config.d_kv * length
    cache *= model.dtype.itemsize
    if device.type == "cuda":
        encoder = (
            4 * length * (3 * config.d_ff + 4 * config.d_model + 2 * config.num_heads * length)
        )
        budget = torch.cuda.get_device_properties(device).total_memory // 3
        return max(1, min(2048, budget // (cache + encoder)))
    return max(1, min(512, 2**30 // cache))


def _zeros(model: Decipherer, rows: int, length: int) -> list[KeysValues]:
    """Room for each decoder layer. A CPU reads keys fastest with their positions innermost."""
    shape, device = (rows, model.config.num_heads, length, model.config.d_kv), model.t5.device
    empty = partial(torch.empty_permuted, shape, dtype=model.dtype, device=device)
    values = (0, 1, 2, 3)
    keys = (0, 1, 3, 2) if device.type == "cpu" else values
    return [(empty(keys).zero_(), empty(values).zero_()) for _ in model.t5.decoder.block]


def _copied(part: list[KeysValues], whole: list[KeysValues], start: int = 0) -> list[KeysValues]:
    """`whole`, with `part` in its first positions from the row `start` on."""
    for new, into in zip(chain(*part), chain(*whole), strict=True):
        into[start : start + len(new), :, : new.shape[2]] = new
    return whole


def _remember(model: Decipherer, source: Tensor) -> Memory:
    """Encode in pieces, each trimmed to its own longest text, into one padded memory."""
    layers = _zeros(model, *source.shape)
    piece = _CPU_ENCODER_ROWS if source.is_cpu else len(source)
    for start in range(0, len(source), piece):
        ids = source[start : start + piece]
        used = int((ids != tokens.PAD).sum(1).max())
        _copied(model.encode(ids[:, :used])[1].layers, layers, start)
    mask = torch.where(source == tokens.PAD, -torch.inf, 0.0).to(model.dtype)
    return Memory(layers, mask[:, None, None])


@torch.inference_mode()
def greedy(model: Decipherer, source: Tensor, limit: int) -> Tensor:
    """(rows, limit) new ids, padded after EOS: what `generate` gives after its start token."""
    memory = _remember(model, source)
    bias = model.position_bias(model.t5.decoder, limit).to(model.dtype)
    cache = _zeros(model, len(source), 0)
    output = source.new_full((len(source), limit), tokens.PAD)
    rows = torch.arange(len(source), device=source.device)
    last = source.new_full((len(source),), tokens.PAD)
    running = torch.ones_like(last, dtype=torch.bool)
    for step in range(limit):
        if step % _CACHE_GROWTH == 0:
            room = min(limit, step + _CACHE_GROWTH)
            cache = _copied(cache, _zeros(model, len(rows), room))
        logits = model.decode(last[:, None], memory, bias[:, :, step, None, :room], cache, step)
        last = logits[:, 0].argmax(-1) * running
        output[rows, step] = last
        running &= last != tokens.EOS
        if not source.is_cpu and (step + 1) % _GPU_STEPS:
            continue
        left = int(running.sum())
        if left == 0:
            break
        if left <= len(rows) // 2:  # copying the cache pays only once many rows have ended
            keep = running
            cache, layers = ([(k[keep], v[keep]) for k, v in kv] for kv in (cache, memory.layers))
            memory = Memory(layers, None if memory.mask is None else memory.mask[keep])
            rows, last, running = rows[keep], last[keep], running[keep]
    return output


def decipher(model: Decipherer, ciphertexts: Sequence[str], limit: int) -> list[str]:
    """The output for each ciphertext, in order. Batches hold texts of like length."""
    order = sorted(range(len(ciphertexts)), key=lambda at: len(ciphertexts[at]))
    outputs = [""] * len(order)
    size = batch_rows(model, limit)
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        source = tokens.encode([ciphertexts[at] for at in batch]).to(model.t5.device)
        for at, text in zip(batch, tokens.decode(greedy(model, source, limit)), strict=True):
            outputs[at] = text
    return outputs
