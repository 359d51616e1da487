"""The classical solver for one language: undo the cipher, then undo the noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ...ciphers import encrypt
from ...params.cipher import CipherParams
from ...params.classical import Classical
from ...runtime.errors import UserError
from ...text.alphabet import to_codes
from .keys import UNSHIFT, learn_enigma, search_vigenere
from .ngrams import SIZE, gram_ids, kneser_ney, noise_channel, repair, rewritten

SOLVED = ("vigenere", "caesar", "enigma")

_KNOWN_PAIRS = 20_000


@dataclass(frozen=True)
class Solution:
    outputs: list[str]
    unkeyed: list[str]  # with the cipher undone and the noise still in


class Solver:
    """It learns from what the Transformer learns from: training text and its encryptions."""

    def __init__(
        self,
        texts: Sequence[str],
        cipher: CipherParams,
        settings: Classical,
        longest: int,
        seed: int,
    ) -> None:
        self.stream = f" {' '.join(texts)} "
        self.cipher, self.settings, self.longest, self.seed = cipher, settings, longest, seed
        self.model = kneser_ney(to_codes(self.stream), settings.order)

    @cached_property
    def _noisy_trigrams(self) -> np.ndarray:
        noised = encrypt(
            [self.stream], "caesar", self.cipher, np.random.default_rng(self.seed), "a"
        )
        counts = np.bincount(gram_ids(to_codes(noised.texts[0]), 3), minlength=SIZE**3) + 0.5
        return np.log(counts / counts.sum()).astype(np.float32)

    @cached_property
    def _enigma(self) -> np.ndarray:
        rng = np.random.default_rng(self.seed)
        starts = rng.integers(len(self.stream) - self.longest, size=_KNOWN_PAIRS)
        plain = [self.stream[start : start + self.longest] for start in starts]
        pairs = plain, encrypt(plain, "enigma", self.cipher, rng).texts
        return learn_enigma(*(to_codes("".join(side)).reshape(len(plain), -1) for side in pairs))

    def _unkey(self, name: str, cipher: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        positions = np.arange(cipher.shape[1])
        if name == "enigma":
            return self._enigma[positions, cipher]
        width = self.cipher.key_length if name == "vigenere" else 1
        keys = search_vigenere(cipher, lengths, width, self._noisy_trigrams)
        return UNSHIFT[keys[:, positions % width], cipher]

    def solve(self, name: str, ciphertexts: Sequence[str]) -> Solution:
        """Texts must not be empty, and Enigma's not over `longest`."""
        if name not in SOLVED:
            raise UserError(f"the classical solver breaks {', '.join(SOLVED)}, but not {name}")
        channel = noise_channel(self.cipher.noise, space_as_x=name == "enigma")
        unkeyed = rewritten(ciphertexts, partial(self._unkey, name))
        return Solution(repair(unkeyed, channel, self.model, self.settings.beam), unkeyed)
