"""The `classical` section."""

from dataclasses import dataclass
from typing import Annotated

from . import Count, Rule


@dataclass(frozen=True)
class Classical:
    order: Annotated[int, Rule("from 2 to 5", lambda value: 2 <= value <= 5)]  # of the n-grams
    beam: Annotated[Count, Rule("at most 256", lambda value: value <= 256)]
