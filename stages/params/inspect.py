"""The `inspect` section: the measurements behind this project's own findings."""

from dataclasses import dataclass, field
from typing import Annotated

from .classical import Beam, Order
from .rules import DISTINCT, Count, Section, Whole, rule


@dataclass(frozen=True)
class Inspect(Section):
    enabled: bool = True
    sentences: Annotated[Whole, rule("at least 20", lambda value: value >= 20)] = 1000
    orders: Annotated[list[Order], DISTINCT] = field(default_factory=lambda: [2, 3, 4, 5, 7])
    beam: Beam = 16
    # Half of them train the probe of the key, a sixth stop it, and a third test it and each head.
    key_sentences: Annotated[Count, rule("at least 6", lambda value: value >= 6)] = 300
