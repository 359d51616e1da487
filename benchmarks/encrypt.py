"""Encrypting normalised sentences under both ciphers, without noise."""

from typing import Any

import numpy as np
from enigma.machine import EnigmaMachine

from stages.ciphers import encrypt
from stages.params.cipher import CipherParams

from .harness import Benchmark, Job
from .inputs import pairs

COUNT, KEY, SETTINGS = 20_000, "key", CipherParams(noise=0)


def published() -> Job:
    texts, sheet = [plain for _, plain in pairs(COUNT)], SETTINGS.enigma
    machine = EnigmaMachine.from_key_sheet(sheet.rotors, sheet.rings, sheet.reflector)

    def vigenere(text: str) -> str:
        return "".join(
            mark if mark == " " else chr((ord(mark) + ord(KEY[at % 3]) - 2 * 97) % 26 + 97)
            for at, mark in enumerate(text)
        )

    def enigma(text: str) -> str:
        machine.set_display(sheet.display)
        return machine.process_text(text).lower()

    return lambda: [list(map(cipher, texts)) for cipher in (vigenere, enigma)], COUNT


def ours() -> Job:
    texts, rng = [plain for _, plain in pairs(COUNT)], np.random.default_rng(0)
    keys = {"vigenere": KEY, "enigma": None}
    return lambda: [
        encrypt(texts, name, SETTINGS, rng, key).texts for name, key in keys.items()
    ], COUNT


def agree(results: dict[str, Any]) -> str:
    assert results["ours"] == results["published"]
    return "identical ciphertexts"


BENCHMARK = Benchmark("sentences", published, {}, ours, agree)
