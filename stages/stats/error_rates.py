"""Error rates of each sentence. Given lists, jiwer would pool them."""

from collections.abc import Callable, Sequence

import jiwer
import numpy as np

ErrorRate = Callable[[Sequence[str], Sequence[str]], np.ndarray]


def cer(references: Sequence[str], outputs: Sequence[str]) -> np.ndarray:
    """Edits of characters over the reference's length, ends stripped."""
    return np.array([jiwer.cer(*pair) for pair in zip(references, outputs, strict=True)], float)


def wer(references: Sequence[str], outputs: Sequence[str]) -> np.ndarray:
    """Edits of words over the reference's number of words."""
    return np.array([jiwer.wer(*pair) for pair in zip(references, outputs, strict=True)], float)
