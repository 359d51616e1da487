"""The `claims` section."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Claims:
    judge: bool  # false for a profile too small to mean anything
