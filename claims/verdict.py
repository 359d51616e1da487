"""What a claim is: one function from a study's metrics to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from stages.records.studies import Study
from stages.records.verdicts import NOT_RUN, Verdict
from stages.runtime.yaml_files import read_yaml
from stages.stats.bootstrap import Estimate

Metrics = TypeVar("Metrics")

MARKS: dict[Verdict, str] = {"reproduced": "✓", "not reproduced": "✗", "inconclusive": "?"}


class NotRun(Exception):
    """The profile lacks what the claim is about; the message says what."""


class Undefined(Exception):
    """A measure has no value, as a correlation with a constant has none."""


def value(estimate: Estimate, part: Literal["value", "low", "high"] = "value") -> float:
    if (number := getattr(estimate, part)) is None:
        raise Undefined
    return number


def signed(number: float, digits: int = 2) -> str:
    return f"{number:z.{digits}f}".replace("-", "−")


def published(study: Study) -> dict[str, Any]:
    return read_yaml(Path(__file__).parent / "published" / f"{study}.yaml")


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    measured: str  # short enough for a table cell
    reason: str = ""  # why it is not reproduced or inconclusive
    measure: float | None = None  # the least favourable of `parts`
    # The criterion's main number in each language, or each difference that it is about.
    parts: dict[str, Estimate] = field(default_factory=dict)
    shortfall: float | None = None  # if inconclusive, how many times the sample would decide it
    sample: tuple[int, str] | None = None  # its size and unit, where it is not the study's own
    at_least: bool = False  # the shortfall only meets a condition without which nothing is told
    lacks: str = ""  # what it needs, where no larger sample would decide it


def not_run(why: str) -> Finding:
    return Finding("inconclusive", NOT_RUN, f"not run in this profile: {why}")


@dataclass(frozen=True)
class Claim(Generic[Metrics]):
    id: str
    study: Study
    function: Callable[[Metrics], Finding]
    statement: str
    source: str  # section, figure or table of the study
    published: str  # in the unit of what is measured
    criterion: str
    exhibit: str  # the report's figure or table that shows the evidence
    scale: str  # claims whose measures share a scale share a tolerance: see spread.py
    headline: bool = False
    own: bool = False  # this project's finding, and not the study's

    def judge(self, metrics: Metrics) -> Finding:
        try:
            return self.function(metrics)
        except NotRun as lack:
            return not_run(str(lack))
        except Undefined:
            return Finding("inconclusive", "undefined", "a measure is undefined: nothing varies")
