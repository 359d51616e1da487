"""Character error rate, and the table of decipherments that every solver writes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from .ciphers import Encrypted


def cer(references: Sequence[str], outputs: Sequence[str]) -> np.ndarray:
    """Per sentence, as `jiwer.cer` defines it: edits over the reference's length, ends stripped."""
    references = [text.strip() for text in references]
    edits = cpdist(references, [text.strip() for text in outputs], scorer=Levenshtein.distance)
    return edits / np.array([len(text) for text in references])


def decipherments(
    references: Sequence[str], encrypted: Encrypted, outputs: Sequence[str], draw: int
) -> pd.DataFrame:
    """One row per sentence, for the first `len(outputs)` sentences of the evaluation set."""
    count = len(outputs)
    return pd.DataFrame(
        {
            "draw": draw,
            "sentence": np.arange(count),
            "cer": cer(references[:count], outputs),
            "noise": encrypted.noise[:count],
            "output_length": [len(text.strip()) for text in outputs],
            "ciphertext": encrypted.texts[:count],
            "output": outputs,
        }
    )
