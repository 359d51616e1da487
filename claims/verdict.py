"""What a claim is: one function from metrics to a verdict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

Verdict = Literal["reproduced", "not reproduced", "inconclusive"]

Metrics = Mapping[str, Any]  # one JSON file of results/


class NotRun(Exception):
    """The profile lacks what the claim is about; the message says what."""


class Undefined(Exception):
    """A measure has no value, as a correlation with a constant has none."""


def value(estimate: Mapping[str, Any], part: str = "value") -> float:
    if estimate[part] is None:
        raise Undefined
    return estimate[part]


def signed(number: float, digits: int = 2) -> str:
    return f"{number:z.{digits}f}".replace("-", "−")


def published(study: str) -> dict[str, Any]:
    return yaml.safe_load((Path(__file__).parent / "published" / f"{study}.yaml").read_bytes())


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    measured: str  # short enough for a table cell
    reason: str = ""  # why it is not reproduced or inconclusive
    measure: float | None = None  # the criterion's main number, in the language where it is worst


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    source: str  # section, figure or table of the study
    published: str
    criterion: str
    stage: str  # it reads results/<stage>.json
    function: Callable[[Metrics], Finding]
    headline: bool = False

    def judge(self, metrics: Metrics) -> Finding:
        try:
            return self.function(metrics)
        except NotRun as lack:
            return Finding("inconclusive", "not run", f"not run in this profile: {lack}")
        except Undefined:
            return Finding("inconclusive", "undefined", "a measure is undefined: nothing varies")
