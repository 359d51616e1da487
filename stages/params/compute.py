"""The `compute` section: which device does the arithmetic, and how precisely."""

from dataclasses import dataclass
from typing import Literal

from .rules import Section


@dataclass(frozen=True)
class Compute(Section):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "fp32"] = "auto"  # auto is bf16 where the device has it
