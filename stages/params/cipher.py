"""The `cipher` section. Its defaults are the thesis's, and serve `cipherlens encrypt`."""

from dataclasses import dataclass, field
from typing import Annotated

from . import DISTINCT, Count, Name, Share


@dataclass(frozen=True)
class Enigma:
    """Settings in py-enigma's notation; integer ring settings count from 0."""

    rotors: str = "II IV V"
    reflector: str = "B"
    rings: list[int] = field(default_factory=lambda: [1, 20, 11])
    plugboard: str = ""
    display: str = "WXC"


@dataclass(frozen=True)
class CipherParams:
    names: Annotated[list[Name], DISTINCT] = field(default_factory=lambda: ["vigenere", "enigma"])
    noise: Share = 0.15
    key_length: Count = 3
    enigma: Enigma = field(default_factory=Enigma)
