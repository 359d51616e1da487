"""What the commands that read lines have in common."""

import os
from pathlib import Path

from ..alphabet import foreign_script
from ..errors import UserError
from ..lines import read_lines
from ..params import PARAMS


def name_of(path: Path | None) -> str:
    return str(path or "standard input")


def latin_lines(path: Path | None) -> list[str]:
    """All lines, read before anything is printed, so that a fault leaves no partial output."""
    lines = list(read_lines(path))
    if not any(lines):
        raise UserError(f"{name_of(path)} is empty")
    for number, line in enumerate(lines, 1):
        if not line.isascii() and (script := foreign_script(line)):
            raise UserError(
                f"{name_of(path)}, line {number}: the text is in {script} script, but the ciphers "
                "carry Latin letters only"
            )
    return lines


def enter(workspace: Path) -> None:
    if not (workspace / PARAMS).is_file() or not (workspace / "dvc.yaml").is_file():
        raise UserError(
            f"{workspace.absolute()} is not a workspace; `cipherlens init DIR` makes one"
        )
    os.chdir(workspace)
