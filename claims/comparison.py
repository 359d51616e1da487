"""Several runs side by side: whether their verdicts and key figures agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from stages.records.run import Run
from stages.records.verdicts import NOT_RUN, Verdict

from .judge import CLAIMS, finding
from .key_figures import key_figures
from .spread import basis, tolerances
from .verdict import not_run

_NO_INPUT = ("launch", "report")  # sections that change no result


@dataclass(frozen=True)
class FigureRow:
    id: str
    values: list[float | None]  # one for each run
    tolerance: float | None
    agree: bool | None  # None where fewer than two runs have it, or no spread was measured


@dataclass(frozen=True)
class ClaimRow(FigureRow):
    headline: bool
    verdicts: list[Verdict | None]  # None where it is not run
    same_verdict: bool | None


@dataclass(frozen=True)
class Comparison:
    runs: list[str]
    agree: bool  # nothing that could be compared differs, and something could
    headline_differs: bool
    tolerances: str
    params: dict[str, list[Any]]  # those that differ
    claims: list[ClaimRow]
    figures: list[FigureRow]


def _within(values: list[float | None], tolerance: float | None) -> bool | None:
    known = [value for value in values if value is not None]
    return None if len(known) < 2 or tolerance is None else max(known) - min(known) <= tolerance


def _claims(runs: list[Run]) -> Iterator[ClaimRow]:
    """A verdict near its threshold changes with the seed, so only a headline's must stay.

    Claims are judged on the languages that all the runs have, if there are any.
    """
    common = set.intersection(*(set(run.params.languages) for run in runs))
    for claim in CLAIMS:
        found = [
            finding(claim, run, common) if run.params.get("claims.judge", bool) else not_run("")
            for run in runs
        ]
        verdicts = [None if each.measured == NOT_RUN else each.verdict for each in found]
        given = [verdict for verdict in verdicts if verdict]
        same = len(set(given)) == 1 if len(given) > 1 else None
        values, tolerance = [each.measure for each in found], tolerances().get(claim.scale)
        agree = _within(values, tolerance)
        if agree is None or (claim.headline and not same):
            agree = same
        yield ClaimRow(claim.id, values, tolerance, agree, claim.headline, verdicts, same)


def _figures(runs: list[Run]) -> Iterator[FigureRow]:
    found = [{figure.id: figure for figure in key_figures(run)} for run in runs]
    for id, figure in {id: each for own in found for id, each in own.items()}.items():
        values = [own[id].measured.value if id in own else None for own in found]
        tolerance = tolerances().get(figure.scale)
        yield FigureRow(id, values, tolerance, _within(values, tolerance))


def _flat(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif f"{prefix}{name}".partition(".")[0] not in _NO_INPUT:
            yield f"{prefix}{name}", value


def compare(runs: list[Run], names: list[str]) -> Comparison:
    flat = [dict(_flat(run.params.values)) for run in runs]
    every = {name: [own.get(name) for own in flat] for own in flat for name in own}
    params = {name: own for name, own in every.items() if any(value != own[0] for value in own)}
    claims, figures = list(_claims(runs)), list(_figures(runs))
    outcomes = {row.agree for row in [*claims, *figures]} - {None}
    differs = any(row.headline and row.same_verdict is False for row in claims)
    return Comparison(names, outcomes == {True}, differs, basis(), params, claims, figures)
