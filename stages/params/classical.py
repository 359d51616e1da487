"""The `classical` section."""

from dataclasses import dataclass
from typing import Annotated

from .rules import Count, Section, Whole, rule

Order = Annotated[Whole, rule("from 2 to 8", lambda value: 2 <= value <= 8)]  # of the n-grams
Beam = Annotated[Count, rule("at most 256", lambda value: value <= 256)]


@dataclass(frozen=True)
class Classical(Section):
    order: Order
    beam: Beam
