"""`cipherlens encrypt`."""

from argparse import Namespace
from dataclasses import replace

import numpy as np

from ..ciphers import encrypt
from ..params.cipher import CipherParams
from ..params.reading import Params
from ..runtime.errors import UserError
from ..text.alphabet import normalise
from .inputs import Lines, blocks, print_blocks
from .workspaces import find

_LINES_AT_ONCE = 512  # which keeps the arrays in the processor's cache


def main(arguments: Namespace) -> None:
    """With a workspace's key length and Enigma settings, or outside one the thesis's."""
    if not 0 <= arguments.noise <= 1:
        raise UserError(f"--noise must be between 0 and 1, not {arguments.noise}")
    root = find(arguments.workspace)
    settings = Params.load(root).get("cipher", CipherParams) if root else CipherParams()
    settings, rng = replace(settings, noise=arguments.noise), np.random.default_rng(arguments.seed)

    def encrypted(block: dict[int, str]) -> list[str]:
        texts = list(map(normalise, block.values()))
        return encrypt(texts, arguments.cipher, settings, rng, arguments.key).texts

    encrypted({})  # refuses a bad cipher or key before any input is awaited
    print_blocks(map(encrypted, blocks(Lines(arguments), _LINES_AT_ONCE)))
