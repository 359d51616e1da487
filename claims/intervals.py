"""Verdicts from 95% intervals. Every claim is judged in this one way."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import NormalDist

from stages.records.verdicts import Verdict
from stages.stats.bootstrap import Estimate

from .verdict import signed, value

_POWER = 0.8


def times_for_power(reach: float, gap: float) -> float:
    """By what factor a sample must grow for its interval to clear a threshold four times in five.

    The interval now has this `reach` towards the threshold, which is `gap` from the true value.
    """
    level, power = map(NormalDist().inv_cdf, (0.975, _POWER))
    return ((level + power) / level * reach / gap) ** 2 if gap > 0 else math.inf


def times_to_clear_zero(score: Estimate, limit: float) -> float:
    """The same for a score that approaches `limit` as fast as its interval shrinks."""
    if limit <= 0:
        return math.inf
    noise = times_for_power(value(score) - value(score, "low"), limit)
    return (noise**0.5 + (limit - value(score)) / limit) ** 2


@dataclass(frozen=True)
class Bound:
    """A part of a criterion: the estimate must lie between `low` and `high`."""

    estimate: Estimate
    low: float = -math.inf
    high: float = math.inf

    @property
    def holds(self) -> bool:
        return self.low < value(self.estimate, "low") and value(self.estimate, "high") < self.high

    @property
    def fails(self) -> bool:
        return value(self.estimate, "high") < self.low or value(self.estimate, "low") > self.high

    @property
    def leans_to_hold(self) -> bool:
        return self.low < value(self.estimate) < self.high

    @property
    def shortfall(self) -> float:
        """How many times the sample would settle it on the side that it leans to."""
        middle, (low, high) = value(self.estimate), _ends(self.estimate)
        if self.leans_to_hold:
            sides = [(middle - low, middle - self.low), (high - middle, self.high - middle)]
        elif middle <= self.low:
            sides = [(high - middle, self.low - middle)]
        else:
            sides = [(middle - low, middle - self.high)]
        return max(times_for_power(reach, gap) for reach, gap in sides)


@dataclass(frozen=True)
class Known:
    """A part of a criterion that has no interval of its own. It may neither hold nor fail."""

    holds: bool
    fails: bool = False
    shortfall: float | None = None  # how many times the sample it needs at least, if that is known


Part = Bound | Known


def decide(parts: Mapping[str, Iterable[Part]]) -> tuple[Verdict, str]:
    """The verdict with its reason, from the parts of a criterion by language or by difference."""
    sides = {name: [(part.holds, part.fails) for part in own] for name, own in parts.items()}
    if against := [name for name, own in sides.items() if any(fails for _, fails in own)]:
        return "not reproduced", f"fails for {', '.join(against)}"
    if unsure := [name for name, own in sides.items() if not all(holds for holds, _ in own)]:
        named = f"{len(unsure)} of {len(sides)}" if len(unsure) > 3 else ", ".join(unsure)
        return "inconclusive", f"too little data to tell for {named}"
    return "reproduced", ""


def shortfall(parts: Mapping[str, Iterable[Part]]) -> float | None:
    """How many times the sample would decide an inconclusive claim, if each value stayed as it is.

    One part that fails is enough, but all must hold. None where no part can say.
    """
    unsure = [part for own in parts.values() for part in own if not part.holds]
    bounds = [part for part in unsure if isinstance(part, Bound)]
    if against := [bound.shortfall for bound in bounds if not bound.leans_to_hold]:
        return min(against)
    return max((part.shortfall for part in unsure if part.shortfall is not None), default=None)


def _ends(estimate: Estimate) -> tuple[float, float]:
    return value(estimate, "low"), value(estimate, "high")


def spanned(function: Callable[..., float], *estimates: Estimate) -> Estimate:
    """A monotone function over all the ends of its arguments' intervals, which errs wide."""
    corners = [function(*ends) for ends in itertools.product(*map(_ends, estimates))]
    return Estimate(function(*map(value, estimates)), min(corners), max(corners))


def size(estimate: Estimate) -> Estimate:
    """The absolute value."""
    low, high = _ends(estimate)
    return Estimate(abs(value(estimate)), max(low, -high, 0), max(-low, high))


def greatest(estimates: Iterable[Estimate]) -> Estimate:
    return Estimate(*map(max, zip(*((value(e), *_ends(e)) for e in estimates), strict=True)))


def show(estimate: Estimate, digits: int = 2) -> str:
    middle, low, high = (signed(each, digits) for each in (value(estimate), *_ends(estimate)))
    return f"{middle} [{low}, {high}]"
