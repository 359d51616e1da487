"""Real sentences from data/, which `make setup` fetches."""

import itertools
from pathlib import Path

import numpy as np

from stages.text.alphabet import normalise
from stages.ciphers import encrypt
from stages.params.cipher import CipherParams
from stages.prepare.corpus import sentences


def originals(count: int, language: str = "en", lengths: range = range(150, 221)) -> list[str]:
    fitting = [line for line in sentences(Path("data/text", language)) if len(line) in lengths]
    return list(itertools.islice(itertools.cycle(fitting), count))


def pairs(count: int) -> list[tuple[str, str]]:
    """(ciphertext, plaintext)."""
    plain = [normalise(line, 200) for line in originals(count)]
    cipher = encrypt(plain, "vigenere", CipherParams(), np.random.default_rng(0)).texts
    return list(zip(cipher, plain, strict=True))
