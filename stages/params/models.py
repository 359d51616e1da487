"""How the params name a pretrained model."""

from dataclasses import dataclass
from typing import Annotated

from .rules import Section, rule

ModelName = Annotated[str, rule("a name on Hugging Face, or a folder", str.strip)]


@dataclass(frozen=True)
class HubModel(Section):
    name: ModelName
    revision: str | None = None
