"""ByT5's tokens, an id for each byte, without its slow tokenizer."""

from collections.abc import Sequence

import numpy as np
import torch

PAD, EOS, OFFSET = 0, 1, 3


def encode(texts: Sequence[str]) -> torch.Tensor:
    """(texts, longest + 1) ids of ASCII texts, each ended by EOS and then padded."""
    lengths = np.array([len(text) for text in texts])
    ids = np.full((len(texts), lengths.max() + 1), PAD, np.int64)
    inside = np.arange(ids.shape[1]) < lengths[:, None]
    ids[inside] = np.frombuffer("".join(texts).encode("ascii"), np.uint8) + OFFSET
    ids[np.arange(len(texts)), lengths] = EOS
    return torch.from_numpy(ids)


def decode(ids: torch.Tensor) -> list[str]:
    """Text from ids. Special ids and broken UTF-8 are skipped, as ByT5's tokenizer skips them."""
    rows = ids.cpu().numpy() - OFFSET
    return [
        row[(row >= 0) & (row < 256)].astype(np.uint8).tobytes().decode(errors="ignore")
        for row in rows
    ]
