"""`cipherlens encrypt`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import params
from ..alphabet import normalise
from ..ciphers import encrypt
from ..errors import UserError
from ..params.cipher import CipherParams
from .inputs import enter, latin_lines

_LINES_AT_ONCE = 512


def encrypt_lines(
    lines: list[str], name: str, settings: CipherParams, key: str | None, seed: int | None
) -> Iterator[list[str]]:
    """In blocks, which keeps the arrays in the processor's cache."""
    rng = np.random.default_rng(seed)
    for start in range(0, len(lines), _LINES_AT_ONCE):
        texts = [normalise(line) for line in lines[start : start + _LINES_AT_ONCE]]
        yield encrypt(texts, name, settings, rng, key).texts


def main(arguments: Namespace) -> None:
    """With a workspace's key length and Enigma settings, or outside one the thesis's."""
    if not 0 <= arguments.noise <= 1:
        raise UserError(f"--noise must be between 0 and 1, not {arguments.noise}")
    file, settings = arguments.file and arguments.file.absolute(), CipherParams()
    if arguments.workspace != Path() or Path("stages/ciphers.py").exists():
        enter(arguments.workspace)
        settings = params.section("cipher", CipherParams)
    settings = replace(settings, noise=arguments.noise)
    encrypt([], arguments.cipher, settings, np.random.default_rng(), arguments.key)  # checks both
    lines = latin_lines(file)
    for block in encrypt_lines(lines, arguments.cipher, settings, arguments.key, arguments.seed):
        print("\n".join(block))
