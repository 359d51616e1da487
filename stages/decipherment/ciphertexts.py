"""Ciphertext as people write it: in capitals, in groups of five, or with no spaces."""

from collections.abc import Callable

import numpy as np

from ..ciphers import encrypt
from ..params.cipher import CipherParams
from ..runtime.errors import UserError
from ..text.alphabet import ALPHABET


def keeps_spaces(cipher: str, settings: CipherParams) -> bool:
    clean = CipherParams(noise=0, key_length=settings.key_length, enigma=settings.enigma)
    return " " in encrypt([f"{ALPHABET}a b"], cipher, clean, np.random.default_rng(0)).texts[0]


def _lost_spaces(line: str, sure: bool) -> bool:
    """Whether it is in groups or has no spaces: beyond doubt, or else as far as a line can show."""
    *groups, last = map(len, line.split())
    if not groups:
        return last >= (80 if sure else 20)
    even = len(set(groups)) == 1 and last <= groups[0]
    return even and len(groups) >= (9 if sure else 2 if groups[0] == 5 else 5)


def as_encrypted(
    lines: dict[int, str],
    cipher: str,
    spaced: bool,
    longest: int | None,
    place: Callable[[int], str],
) -> list[str]:
    """The lines, by their numbers, as the cipher writes them. `spaced` is if it keeps spaces."""
    texts = {
        number: (" " if spaced else "").join(line.lower().split()) for number, line in lines.items()
    }
    filled = {number: text for number, text in texts.items() if text}
    for number, text in filled.items():
        if stray := text.strip(ALPHABET):
            raise UserError(
                f"{place(number)}: {stray[0]!r} cannot be ciphertext, which is letters and spaces"
            )
    # A short line can look grouped by chance, but not most lines of a file.
    suspects = [number for number, text in filled.items() if spaced and _lost_spaces(text, False)]
    for number in suspects:
        if 2 * len(suspects) > len(filled) or _lost_spaces(filled[number], True):
            raise UserError(
                f"{place(number)}: the ciphertext is in groups or has no spaces. Here {cipher} "
                "keeps the plaintext's spaces, and its solvers cannot do without them."
            )
    for number, text in filled.items():
        if longest and len(text) > longest:
            raise UserError(
                f"{place(number)}: {len(text)} characters, and the solver takes {longest}. Split "
                "the plaintext before encrypting it."
            )
    return list(texts.values())
