"""The table of decipherments that every solver writes, and the sample that the report shows."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..ciphers import Encrypted, evaluation_draw
from ..params.cipher import CipherParams
from ..records.decipherment import Sample
from ..stats.error_rates import ErrorRate, cer
from ..text.alphabet import normalise

TEXT_COLUMNS = ["ciphertext", "output"]  # they stay in work/; the others are evidence


def decipherments(
    references: Sequence[str], encrypted: Encrypted, sentences: range, outputs: Sequence[str]
) -> pd.DataFrame:
    """One row for each of `sentences`, which number the evaluation set."""
    chosen = slice(sentences.start, sentences.stop)
    return pd.DataFrame(
        {
            "sentence": sentences,
            "length": [len(text) for text in references[chosen]],
            "noise": encrypted.noise[chosen],
            "cer": cer(references[chosen], outputs),
            "output_length": [len(text.strip()) for text in outputs],
            "ciphertext": encrypted.texts[chosen],
            "output": outputs,
        }
    )


def length_controls(
    texts: Sequence[str],
    sentences: range,
    outputs: Sequence[str],
    width: int,
    rate: ErrorRate = cer,
) -> dict[str, np.ndarray]:
    """The error of the next sentence, repeated to full width; and of each output cut to length."""
    own = texts[sentences.start : sentences.stop]
    following = [texts[(at + 1) % len(texts)] for at in sentences]
    unrelated = [(f"{text} " * (width // len(text) + 1))[:width] for text in following]
    cut = [output[: len(text)] for text, output in zip(own, outputs, strict=True)]
    return {"unrelated_cer": rate(own, unrelated), "cut_cer": rate(own, cut)}


def solved_sample(
    original: str,
    cipher: CipherParams,
    seed: int,
    longest: int,
    solve: Callable[[list[str]], list[str]],
) -> Sample:
    """Each solver of the one cipher in `cipher.names` is given the same ciphertext."""
    texts = [normalise(original, longest)]
    ciphertexts = evaluation_draw(texts, cipher.names[0], cipher, seed, "sample", 0).texts
    outputs = solve(ciphertexts)
    return Sample(original, ciphertexts[0], outputs[0], cer(texts, outputs)[0])
