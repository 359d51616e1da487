"""The `annotate` section."""

from dataclasses import dataclass, field

from .data import Address
from .models import HubModel
from .rules import Count, Name, Section


@dataclass(frozen=True)
class NameTag(Section):
    url: Address
    model: str  # the service's default changes over time
    batch: Count = 200  # sentences in a request


@dataclass(frozen=True)
class Annotate(Section):
    language_model: HubModel
    nametag: dict[Name, NameTag] = field(default_factory=dict)  # sends text to a third party
    leave_out: list[str] = field(default_factory=list)  # properties that are not analysed
