"""The `annotate` section."""

from dataclasses import dataclass, field

from ..hub import HubModel
from . import Count, Name
from .data import Address


@dataclass(frozen=True)
class NameTag:
    url: Address
    model: str  # the service's default changes over time
    batch: Count = 200  # sentences in a request


@dataclass(frozen=True)
class Annotate:
    language_model: HubModel
    nametag: dict[Name, NameTag] = field(default_factory=dict)  # sends text to a third party
