"""The ciphers and the noise before them, over whole batches of normalised text at once.

To add a cipher, write one function like `vigenere` and give it an entry in `CIPHERS`.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

import numpy as np
from enigma.machine import EnigmaError, EnigmaMachine
from enigma.plugboard import PlugboardError
from enigma.rotors import RotorError

from .params.cipher import CipherParams, Enigma
from .runtime.errors import UserError
from .text.alphabet import ALPHABET, LETTERS, SPACE, from_codes, to_codes


@dataclass(frozen=True)
class Batch:
    """Texts laid end to end. The first three arrays have one entry per character."""

    codes: np.ndarray
    row: np.ndarray  # which text
    position: np.ndarray  # where in that text
    keys: np.ndarray  # (texts, key length) letter codes


def vigenere(batch: Batch, params: CipherParams) -> np.ndarray:
    """Spaces stay, and the key advances over them."""
    width = batch.keys.shape[1]
    shift = batch.keys.ravel().take(batch.row * width + batch.position % width)
    return np.where(batch.codes == SPACE, batch.codes, (batch.codes + shift) % LETTERS)


def substitution(batch: Batch, params: CipherParams) -> np.ndarray:
    """The key lists what a to z become. Spaces stay."""
    table = np.pad(batch.keys, ((0, 0), (0, 1)), constant_values=SPACE)
    return table[batch.row, batch.codes]


def enigma(batch: Batch, params: CipherParams) -> np.ndarray:
    """The key is the rotors' display, the same at the start of every text."""
    machine = replace(params.enigma, display=from_codes(batch.keys[0], [batch.keys.shape[1]])[0])
    table = enigma_table(machine, int(batch.position.max(initial=0)) + 1)
    return table.ravel().take(batch.position * len(ALPHABET) + batch.codes)


def enigma_table(settings: Enigma, length: int) -> np.ndarray:
    """(length, 27): what each letter becomes at each position. A space is typed as X."""
    rows = max(256, 1 << (length - 1).bit_length())  # few sizes, so the cache serves most calls
    sheet = (settings.rotors, settings.reflector, tuple(settings.rings), settings.plugboard)
    return _type_out(*sheet, settings.display.upper(), rows)[:length]


@lru_cache(maxsize=8)
def _type_out(
    rotors: str, reflector: str, rings: tuple[int, ...], plugboard: str, display: str, length: int
) -> np.ndarray:
    columns = []
    try:
        machine = EnigmaMachine.from_key_sheet(rotors, list(rings), reflector, plugboard)
        for letter in ALPHABET.upper():
            machine.set_display(display)
            columns.append(to_codes(machine.process_text(letter * length).lower()))
    except (EnigmaError, PlugboardError, RotorError) as error:
        raise UserError(f"param cipher.enigma is not a valid setting: {error}") from None
    return np.stack(columns, axis=1)


@dataclass(frozen=True)
class Cipher:
    apply: Callable[[Batch, CipherParams], np.ndarray]
    draw_keys: Callable[[int, CipherParams, np.random.Generator], np.ndarray]
    key_rule: str  # completes "the key must be ..."
    accepts: Callable[[str, CipherParams], bool]  # sees lower-case letters only


CIPHERS = {
    "vigenere": Cipher(
        vigenere,
        lambda count, params, rng: rng.integers(LETTERS, size=(count, params.key_length)),
        "one or more letters from a to z",
        lambda key, params: True,
    ),
    "enigma": Cipher(
        enigma,
        lambda count, params, rng: np.tile(to_codes(params.enigma.display.lower()), (count, 1)),
        "one letter from a to z for each rotor, such as WXC",
        lambda key, params: len(key) == len(params.enigma.rotors.split()),
    ),
    "caesar": Cipher(
        vigenere,
        lambda count, params, rng: rng.integers(LETTERS, size=(count, 1)),
        "one letter from a to z, the one that a becomes",
        lambda key, params: len(key) == 1,
    ),
    "substitution": Cipher(
        substitution,
        lambda count, params, rng: rng.random((count, LETTERS)).argsort(axis=1),
        "the 26 letters from a to z, each once",
        lambda key, params: sorted(key) == list(ALPHABET[:LETTERS]),
    ),
}


@dataclass(frozen=True)
class Encrypted:
    texts: list[str]
    noised: np.ndarray  # the codes of all texts end to end, after the noise and before the cipher
    noise: np.ndarray  # how many characters of each text the noise changed


def cipher_named(name: str) -> Cipher:
    if name not in CIPHERS:
        raise UserError(f"unknown cipher {name!r}; the ciphers are {', '.join(CIPHERS)}")
    return CIPHERS[name]


def parse_key(name: str, key: str, params: CipherParams) -> np.ndarray:
    cipher = cipher_named(name)
    if not (key.isascii() and key.isalpha() and cipher.accepts(key.lower(), params)):
        raise UserError(f"bad key {key!r}: for {name} it must be {cipher.key_rule}")
    return to_codes(key.lower())


def encrypt(
    texts: Sequence[str],
    name: str,
    params: CipherParams,
    rng: np.random.Generator,
    key: str | None = None,
) -> Encrypted:
    """Add noise to normalised texts, then encrypt each under `key` or a key drawn for it.

    Noise draws from all of a to z, as the thesis's code does, so one draw in 26 changes nothing.
    """
    cipher, count = cipher_named(name), len(texts)
    if key is None:
        keys = cipher.draw_keys(count, params, rng).astype(np.uint8)
    else:
        keys = np.tile(parse_key(name, key, params), (count, 1))
    if not count:
        return Encrypted([], np.zeros(0, np.uint8), np.zeros(0, int))
    clean = to_codes("".join(texts))
    lengths = np.fromiter(map(len, texts), np.int32, count)
    row = np.repeat(np.arange(count, dtype=np.int32), lengths)
    starts = np.cumsum(lengths, dtype=np.int32) - lengths
    position = np.arange(len(clean), dtype=np.int32) - np.repeat(starts, lengths)

    hit = np.flatnonzero(rng.random(len(clean) if params.noise else 0, np.float32) < params.noise)
    noisy = clean.copy()
    noisy[hit] = rng.integers(LETTERS, size=len(hit))
    changed = np.bincount(row[hit[noisy[hit] != clean[hit]]], minlength=count)
    codes = cipher.apply(Batch(noisy, row, position, keys), params)
    return Encrypted(from_codes(codes, lengths), noisy, changed)


def settings_read(name: str, params: CipherParams) -> CipherParams:
    """`params` with all that this cipher does not read at its default, so that it reruns nothing.

    The cipher is watched as it encrypts, which serves one that a user has added too.
    """
    read: dict[str, Any] = {"names": [name]}

    class Watched:
        def __getattr__(self, setting: str) -> Any:
            return read.setdefault(setting, getattr(params, setting))

    encrypt([ALPHABET], name, cast(CipherParams, Watched()), np.random.default_rng(0))
    return CipherParams(**read)


def evaluation_draw(
    texts: Sequence[str], name: str, params: CipherParams, seed: int, language: str, draw: int
) -> Encrypted:
    """What every checkpoint and solver is judged on, for one draw of noise and key."""
    stream = zlib.crc32(f"evaluation {name} {language} {draw}".encode())
    return encrypt(texts, name, params, np.random.default_rng([seed, stream]))
