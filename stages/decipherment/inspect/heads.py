"""Where each of the encoder's heads looks, and what the model loses without its sense of place."""

import numpy as np
import pandas as pd
import torch

from ...model import tokens
from ...model.greedy import decipher
from ...model.network import Decipherer
from ...stats.bootstrap import ratio
from ...stats.error_rates import cer

_FURTHEST = 30  # the offsets that are kept, on each side


@torch.inference_mode()
def attention(
    model: Decipherer, ciphertexts: list[str], key_length: int
) -> tuple[np.ndarray, pd.DataFrame]:
    """Of the first layer: (heads, sentences) of `on_period`, and the mean weight by offset."""
    on_period, profiles, offsets = [], [], range(-_FURTHEST, _FURTHEST + 1)
    for text in ciphertexts:
        ids, size = tokens.encode([text]).to(model.t5.device), len(text)
        weights = model.first_attention(ids)[0, :, :size, :size].cpu().numpy()
        gaps = np.arange(size) - np.arange(size)[:, None]
        others, multiples = gaps != 0, (gaps != 0) & (gaps % key_length == 0)
        share = ratio(weights[:, multiples].sum(1), weights[:, others].sum(1))
        chance = multiples.sum() / max(1, others.sum())
        on_period.append(np.nan_to_num(ratio(share - chance, np.array(1 - chance))))
        profiles.append([weights.diagonal(at, 1, 2).sum(1) / size for at in offsets])
    table = pd.DataFrame(np.mean(profiles, 0), offsets, range(1, model.config.num_heads + 1))
    table = table.rename_axis(index="offset", columns="head").stack().reset_index(name="weight")
    return np.transpose(on_period), table


def ablated(model: Decipherer, clean: list[str], ciphertexts: list[str], limit: int) -> np.ndarray:
    """(1 + heads, sentences) of CER: as it is, and with each head's position bias made flat.

    T5 has one table of biases, so a head's is flat in all the encoder's layers.
    """
    table = model.t5.encoder.block[0].layer[0].SelfAttention.relative_attention_bias.weight
    whole, errors = table.clone(), [cer(clean, decipher(model, ciphertexts, limit))]
    for head in range(model.config.num_heads):
        table[:, head] = 0
        errors.append(cer(clean, decipher(model, ciphertexts, limit)))
        table.copy_(whole)
    return np.stack(errors)
