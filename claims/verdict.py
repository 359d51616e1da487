"""What a claim is: one function from metrics to a verdict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["reproduced", "not reproduced", "inconclusive"]

# The JSON files of results/ by stem, as in metrics["analyse"] and metrics["probe"].
Metrics = Mapping[str, Any]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    measured: str  # short enough for a table cell
    reason: str = ""  # why it is not reproduced or inconclusive


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    source: str  # section, figure or table of the study
    published: str
    criterion: str
    stage: str  # the stage whose results/<stage>.json it reads
    judge: Callable[[Metrics], Finding]
    headline: bool = False
