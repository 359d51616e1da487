"""Real sentences from data/, which `make setup` fetches."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from stages.ciphers import encrypt
from stages.params.cipher import CipherParams
from stages.params.data import Data
from stages.params.reading import Params
from stages.prepare.corpus import Corpus
from stages.records import paths
from stages.text.alphabet import normalise


def corpus_sentences(language: str, root: Path = Path()) -> Iterator[str]:
    source = Params.load(root).get("data", Data).text[language]
    return Corpus.of(root / paths.TEXT / language, source).sentences(Counter())


def originals(count: int, language: str = "en", lengths: range = range(150, 221)) -> list[str]:
    fitting = [line for line in corpus_sentences(language) if len(line) in lengths]
    return list(itertools.islice(itertools.cycle(fitting), count))


def pairs(count: int) -> list[tuple[str, str]]:
    """(ciphertext, plaintext)."""
    plain = [normalise(line, 200) for line in originals(count)]
    cipher = encrypt(plain, "vigenere", CipherParams(), np.random.default_rng(0)).texts
    return list(zip(cipher, plain, strict=True))
