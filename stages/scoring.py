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
    references: Sequence[str], encrypted: Encrypted, sentences: range, outputs: Sequence[str]
) -> pd.DataFrame:
    """One row for each of `sentences`, which number the evaluation set."""
    chosen = slice(sentences.start, sentences.stop)
    return pd.DataFrame(
        {
            "sentence": sentences,
            "cer": cer(references[chosen], outputs),
            "noise": encrypted.noise[chosen],
            "output_length": [len(text.strip()) for text in outputs],
            "ciphertext": encrypted.texts[chosen],
            "output": outputs,
        }
    )
