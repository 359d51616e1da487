"""Batched greedy decoding over a preallocated cache."""

from collections.abc import Sequence

import torch
from torch import Tensor

from . import tokens
from .network import Decipherer, Memory

_CPU_ENCODER_ROWS = 8  # the encoder is fastest while its attention scores fit the cache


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
    return max(1, min(128, 2**30 // cache))


def _remember(model: Decipherer, source: Tensor) -> Memory:
    """Encode in pieces, each trimmed to its own longest text, into one padded memory."""
    rows, length = source.shape
    shape = (rows, model.config.num_heads, length, model.config.d_kv)
    layers = [
        (source.new_zeros(shape, dtype=model.dtype), source.new_zeros(shape, dtype=model.dtype))
        for _ in model.t5.decoder.block
    ]
    piece = _CPU_ENCODER_ROWS if source.is_cpu else rows
    for start in range(0, rows, piece):
        ids = source[start : start + piece]
        used = int((ids != tokens.PAD).sum(1).max())
        for whole, part in zip(layers, model.encode(ids[:, :used])[1].layers, strict=True):
            for into, new in zip(whole, part, strict=True):
                into[start : start + piece, :, :used] = new
    mask = torch.where(source == tokens.PAD, -torch.inf, 0.0).to(model.dtype)
    return Memory(layers, mask[:, None, None])


@torch.inference_mode()
def greedy(model: Decipherer, source: Tensor, limit: int) -> Tensor:
    """(rows, limit) new ids, padded after EOS: what `generate` gives after its start token."""
    memory = _remember(model, source)
    bias = model.position_bias(model.t5.decoder, limit).to(model.dtype)
    shape = (len(source), model.config.num_heads, limit, model.config.d_kv)
    cache = [(keys.new_zeros(shape), keys.new_zeros(shape)) for keys, _ in memory.layers]
    output = source.new_full((len(source), limit), tokens.PAD)
    rows = torch.arange(len(source), device=source.device)
    last = source.new_full((len(source),), tokens.PAD)
    running = torch.ones_like(last, dtype=torch.bool)
    for step in range(limit):
        logits = model.decode(last[:, None], memory, bias[:, :, step : step + 1], cache, step)
        last = logits[:, 0].argmax(-1) * running
        output[rows, step] = last
        running &= last != tokens.EOS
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
