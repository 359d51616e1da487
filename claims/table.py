"""The verdicts as a table for the terminal."""

import itertools
import os
import shutil
import sys
import textwrap
from collections import Counter

from stages.records.verdicts import JudgedClaim, Verdict, Verdicts

from . import across
from .verdict import MARKS

_COLOURS: dict[Verdict, int] = {"reproduced": 32, "not reproduced": 31, "inconclusive": 33}


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def marked(verdict: Verdict, colour: bool) -> str:
    text = f"{MARKS[verdict]} {verdict}"
    return f"\x1b[1;{_COLOURS[verdict]}m{text}\x1b[0m" if colour else text


def aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]])
        for row in table
    ]


def counted(claims: list[JudgedClaim]) -> str:
    """The published claims alone."""
    counts = Counter(claim.verdict for claim in claims if not claim.own)
    listed = ", ".join(f"{counts[verdict]} {verdict}" for verdict in MARKS)
    if untested := sum(not claim.judged for claim in claims if not claim.own):
        listed += f" ({untested} of them not tested)"
    return f"Of {counts.total()} published claims: {listed}."


def rows(claims: list[JudgedClaim], colour: bool) -> str:
    free = max(100, shutil.get_terminal_size().columns) - 50
    widths = (28, free * 2 // 5, free - free * 2 // 5)

    def row(*cells: str, last: str = "") -> list[str]:
        columns = [
            [line for part in cell.split("; ") for line in textwrap.wrap(part, width)]
            for cell, width in zip(cells, widths, strict=True)
        ]
        lines = itertools.zip_longest(*columns, [last], fillvalue="")
        return ["  ".join(map(str.ljust, line, (*widths, 0))).rstrip() for line in lines]

    lines = row("claim (* headline)", "published", "measured", last="verdict")
    lines += row(*("-" * width for width in widths), last="-" * 16)
    for claim in claims:
        if claim is next((each for each in claims if each.own), None):
            lines += ["", "This project's own findings:"]
        name = claim.id + " *" * claim.headline
        lines += row(name, claim.published, claim.measured, last=marked(claim.verdict, colour))
        if claim.reason:
            lines += row("", "", f"({claim.reason})")
    return "\n".join(lines)


def render(judged: Verdicts, colour: bool = False) -> str:
    lines = [rows(judged.claims, colour), "", f"Profile: {judged.profile}."]
    if judged.substitutions:
        lines[-1] += " A replication with substitutions, not the published experiment:"
    return "\n".join(lines + [f"- {line}" for line in judged.substitutions])


def render_across(columns: list[across.Column]) -> str:
    table = [
        ["claim (* headline)", *(column.name for column in columns), ""],
        *across.layout(columns, " *", lambda verdict: MARKS[verdict] if verdict else "-"),
    ]
    key = "  ".join(f"{mark} {verdict}" for verdict, mark in MARKS.items())
    return "\n".join([*map(str.rstrip, aligned(table)), "", f"{key}  - not tested"])
