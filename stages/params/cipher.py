"""The `cipher` section. Its defaults are the thesis's, and serve `cipherlens encrypt`."""

from dataclasses import dataclass, field
from typing import Annotated

from .rules import DISTINCT, Count, Name, Section, Share, Whole


@dataclass(frozen=True)
class Enigma(Section):
    """Settings in py-enigma's notation; integer ring settings count from 0."""

    rotors: str = "II IV V"
    reflector: str = "B"
    rings: list[Whole] = field(default_factory=lambda: [1, 20, 11])
    plugboard: str = ""
    display: str = "WXC"


@dataclass(frozen=True)
class CipherParams(Section):
    names: Annotated[list[Name], DISTINCT] = field(default_factory=lambda: ["vigenere", "enigma"])
    noise: Share = 0.15
    key_length: Count = 3
    enigma: Enigma = field(default_factory=Enigma)
