"""The sentences that are inspected, as the solvers were given them."""

from dataclasses import dataclass
from pathlib import Path

from ...ciphers import evaluation_draw
from ...params.cipher import CipherParams
from ...records.sentences import read_sentences
from ...text.alphabet import from_codes

CIPHER = "vigenere"


@dataclass(frozen=True)
class Texts:
    clean: list[str]
    noised: list[str]
    encrypted: list[str]


@dataclass(frozen=True)
class Subject:
    language: str
    sentences: Path
    cipher: CipherParams
    seed: int

    def texts(self, count: int, draw: int = 0) -> Texts:
        """The first of the evaluation set, under one draw of noise and key."""
        clean = read_sentences(self.sentences)
        found = evaluation_draw(clean, CIPHER, self.cipher, self.seed, self.language, draw)
        noised = from_codes(found.noised, [len(text) for text in clean])
        return Texts(clean[:count], noised[:count], found.texts[:count])
