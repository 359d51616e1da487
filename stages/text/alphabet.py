"""The ciphers' alphabet, a to z and the space, and how text is brought into it."""

import string
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from anyascii import anyascii

ALPHABET = string.ascii_lowercase + " "
LETTERS = 26
SPACE = 26

_TO_CODE = bytes.maketrans(ALPHABET.encode(), bytes(range(len(ALPHABET))))
_FROM_CODE = bytes.maketrans(bytes(range(len(ALPHABET))), ALPHABET.encode())
_FOLD = bytes.maketrans(
    (string.ascii_uppercase + string.whitespace).encode(),
    (string.ascii_lowercase + " " * len(string.whitespace)).encode(),
)
_DROPPED = bytes(set(range(256)) - set((string.ascii_letters + string.whitespace).encode()))


@cache
def _is_latin(character: str) -> bool:
    return character.isalpha() and "LATIN" in unicodedata.name(character, "")


class _Transliteration(dict[int, str]):
    """A `str.translate` table. Only Latin letters are spelled out, so € never becomes "eur"."""

    def __missing__(self, point: int) -> str:
        character = chr(point)
        self[point] = anyascii(character) if _is_latin(character) else " " * character.isspace()
        return self[point]


_ASCII = _Transliteration()


def normalise(sentence: str, limit: int | None = None) -> str:
    """Lower-case ASCII letters and single spaces, cut at `limit`, with no space at either end."""
    if not sentence.isascii():
        sentence = sentence.translate(_ASCII)
    words = sentence.encode().translate(_FOLD, _DROPPED).split()
    return b" ".join(words)[:limit].rstrip().decode()


def foreign_script(sentence: str) -> str | None:
    """The script, such as "Cyrillic", if most letters are ones that `normalise` would drop."""
    if sentence.isascii():
        return None
    foreign = [letter for letter in set(sentence) if letter.isalpha() and not _is_latin(letter)]
    if not foreign or 2 * sum(map(sentence.count, foreign)) <= sum(map(str.isalpha, sentence)):
        return None
    return unicodedata.name(max(sorted(foreign), key=sentence.count), "other").split()[0].title()


def to_codes(text: str) -> np.ndarray:
    """Normalised text as numbers: a is 0, z is 25 and the space is 26."""
    return np.frombuffer(text.encode().translate(_TO_CODE), np.uint8)


def from_codes(codes: np.ndarray, lengths: Sequence[int] | np.ndarray) -> list[str]:
    """The inverse of `to_codes` for texts that lie end to end."""
    text = codes.astype(np.uint8, copy=False).tobytes().translate(_FROM_CODE).decode()
    ends = np.cumsum(lengths).tolist()
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
