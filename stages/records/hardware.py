"""What a model ran on."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Hardware:
    device: str
    name: str
    count: int  # of GPUs or cores
    precision: Literal["bf16", "fp32"]
