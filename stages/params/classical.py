"""The `classical` section."""

from dataclasses import dataclass
from typing import Annotated

from . import Count, Rule


@dataclass(frozen=True)
class Classical:
    order: Annotated[int, Rule("from 2 to 8", lambda value: 2 <= value <= 8)]  # of the n-grams
    beam: Annotated[Count, Rule("at most 256", lambda value: value <= 256)]
