"""The lines that `encrypt`, `decipher` and `annotate` read, and the lines that they print."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from ..runtime.errors import UserError
from ..text.alphabet import foreign_script
from ..text.fields import texts
from ..text.lines import TextFile

_BLOCK_CHARACTERS = 2**20
_HELD_BACK = 2**24  # characters of output


class Lines:
    """Made before the command enters its workspace, since the file is named from outside it."""

    def __init__(self, arguments: Namespace) -> None:
        path = None if str(arguments.file or "-") == "-" else arguments.file
        self.file = TextFile(path)
        self._texts = texts(self.file, arguments.format, arguments.field)

    def place(self, number: int) -> str:
        return f"{self.file.name}, line {number}"

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, empty ones too."""
        empty = True
        for number, line in self._texts:
            if not line.isascii() and (script := foreign_script(line)):
                raise UserError(
                    f"{self.place(number)}: the text is in {script} script, but the ciphers "
                    "carry Latin letters only"
                )
            empty = empty and not line
            yield number, line
        if empty:
            raise UserError(f"{self.file.name} is empty")


def blocks(lines: Iterable[tuple[int, str]], most: int) -> Iterator[dict[int, str]]:
    """At most so many lines at a time, by number, and fewer if they are long."""
    block, size = {}, 0
    for number, line in lines:
        block[number], size = line, size + len(line)
        if len(block) == most or size > _BLOCK_CHARACTERS:
            yield block
            block, size = {}, 0
    if block:
        yield block


def print_blocks(outputs: Iterable[list[str]]) -> None:
    """The start is held back, so that a fault in a file of ordinary size leaves no output."""
    held, size = [], 0
    for lines in outputs:
        held.append("\n".join(lines) + "\n")
        if (size := size + len(held[-1])) > _HELD_BACK:
            sys.stdout.writelines(held)
            held.clear()
    sys.stdout.writelines(held)
