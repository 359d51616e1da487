"""A comparison for the terminal."""

from .comparison import ClaimRow, Comparison, FigureRow
from .table import aligned
from .verdict import MARKS


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:z.3f}" if abs(value) < 2 else f"{value:.1f}"


def _cells(row: FigureRow) -> list[str]:
    values, name = list(map(_number, row.values)), row.id
    outcome = {True: "agree", False: "DIFFER", None: "not compared"}[row.agree]
    if isinstance(row, ClaimRow):
        name += " *" * row.headline
        marks = [MARKS[verdict] if verdict else " " for verdict in row.verdicts]
        values = [f"{value} {mark}" for value, mark in zip(values, marks, strict=True)]
        outcome += " (the verdict differs)" * (row.same_verdict is False)
    else:
        values = [f"{value}  " for value in values]
    return [name, *values, _number(row.tolerance), outcome]


def _conclusion(found: Comparison) -> str:
    outcomes = [row.agree for row in [*found.claims, *found.figures]]
    compared, differing = len(outcomes) - outcomes.count(None), outcomes.count(False)
    if not compared:
        return "The runs have no claim or figure in common."
    opening = "The runs agree" if found.agree else "The runs do not agree"
    ending = " A headline verdict differs." * found.headline_differs
    return f"{opening}: {differing or 'none'} of {compared} claims and figures differ.{ending}"


def render(found: Comparison, brief: bool = False) -> str:
    """`brief` keeps the headline claims and what differs."""
    rows = [
        row
        for row in [*found.claims, *found.figures]
        if not brief
        or row.agree is False
        or (isinstance(row, ClaimRow) and (row.headline or row.same_verdict is False))
    ]
    lines = aligned(
        [["claim (* headline) or figure", *found.runs, "tolerance", ""], *map(_cells, rows)]
    )
    lines += [
        "",
        "  ".join(f"{mark} {verdict}" for verdict, mark in MARKS.items()),
        found.tolerances,
    ]
    if found.params:
        lines += ["", "Params that differ:"]
        lines += [
            f"  {name}: {' | '.join(str(value)[:40] for value in values)}"
            for name, values in found.params.items()
        ]
    return "\n".join([*map(str.rstrip, lines), "", _conclusion(found)])
