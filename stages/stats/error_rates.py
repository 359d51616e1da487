"""The character error rate."""

from collections.abc import Sequence

import jiwer
import numpy as np


def cer(references: Sequence[str], outputs: Sequence[str]) -> np.ndarray:
    """Edits over the reference's length, ends stripped. Given lists, jiwer would pool them."""
    return np.array([jiwer.cer(*pair) for pair in zip(references, outputs, strict=True)], float)
