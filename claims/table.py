"""The verdicts as a table for the terminal. `python -m claims.table` prints it."""

import itertools
import shutil
import textwrap
from typing import Any

from stages import errors


def render(judged: dict[str, Any]) -> str:
    free = max(100, shutil.get_terminal_size().columns) - 50
    widths = (28, free * 2 // 5, free - free * 2 // 5, 16)

    def row(*cells: str) -> list[str]:
        columns = [
            [line for part in cell.split("; ") for line in textwrap.wrap(part, width)]
            for cell, width in zip(cells, widths, strict=True)
        ]
        lines = itertools.zip_longest(*columns, fillvalue="")
        return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]

    lines = row("claim (* headline)", "published", "measured", "verdict")
    lines += row(*("-" * width for width in widths))
    for claim in judged["claims"]:
        name = claim["id"] + " *" * claim["headline"]
        lines += row(name, claim["published"], claim["measured"], claim["verdict"])
        if claim["reason"]:
            lines += row("", "", f"({claim['reason']})", "")
    lines += ["", f"Profile: {judged['profile']}."]
    if judged["substitutions"]:
        lines[-1] += " A replication with substitutions, not the published experiment:"
    return "\n".join(lines + [f"- {line}" for line in judged["substitutions"]])


def main() -> None:
    from .judge import judge_all  # here, so that Ctrl-C while it loads ends in one message

    print(render(judge_all()))


if __name__ == "__main__":
    errors.run(main)
