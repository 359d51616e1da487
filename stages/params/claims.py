"""The `claims` section."""

from dataclasses import dataclass

from .rules import Section


@dataclass(frozen=True)
class Claims(Section):
    judge: bool  # false for a profile too small to mean anything
