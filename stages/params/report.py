"""The `report` section."""

from dataclasses import dataclass

from .data import Address
from .rules import Section


@dataclass(frozen=True)
class Report(Section):
    title: str
    authors: list[str]
    repository: Address | None
