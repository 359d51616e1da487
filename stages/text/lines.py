"""The one reader of users' text: UTF-8 lines, plain or compressed, however they were saved."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from ..runtime.errors import UserError

MAX_LINE_CHARACTERS = 100_000
MAX_FILE_BYTES = 50 * 10**9

_ODD_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_PLAIN = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys(_ODD_SPACES, " "),
    **dict.fromkeys("\u00ad\u200b\ufeff", ""),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")
UNDECODED = re.compile("[\ud800-\udfff]")  # what the decoder leaves of a byte that is not UTF-8

_NOT_UTF8 = (
    "not UTF-8 text. If it is text in another encoding, save it as UTF-8 "
    "(iconv -f ENCODING -t UTF-8)"
)
_TOO_LONG = f"over the limit of {MAX_LINE_CHARACTERS:,} characters; put one sentence on each line"


def tidy(line: str) -> str:
    """Compose accents, straighten quotes, make odd spaces plain and drop trailing space."""
    if not line.isascii():
        line = _TYPOGRAPHIC.sub(lambda match: _PLAIN[match[0]], unicodedata.normalize("NFC", line))
    return line.rstrip()


@dataclass
class TextFile:
    """A bad line is refused by its number, unless `tolerant` is set and bad lines are rare.

    They are rare while they are at most one line in a hundred, and while lines that are not UTF-8
    do not outnumber the sound lines with a character beyond ASCII: in English text, few lines show
    a wrong encoding.
    """

    path: Path | None  # None is standard input
    tolerant: bool = False
    number: int = 0  # of the line last read
    skipped: int = 0
    _first_fault: str = ""
    _excess: int = 0  # the further stretches of lines that are too long
    _undecoded: int = 0
    _beyond_ascii: int = 0

    @property
    def name(self) -> str:
        return str(self.path or "standard input")

    def fault(self, cause: str, number: int | None = None) -> None:
        """Refuse a line, or count it as skipped."""
        message = f"{self.name}, line {number or self.number}: {cause}"
        if not self.tolerant:
            raise UserError(message)
        self.skipped += 1
        self._first_fault = self._first_fault or message
        if self.skipped > 100:
            self.settle()

    def settle(self) -> None:
        """Refuse the file if the bad lines so far are not rare."""
        common = 100 * (self.skipped + self._excess) > self.number
        if common or self._undecoded > max(5, self._beyond_ascii):
            count = f" ({self.skipped:,} of {self.number:,} lines are bad)" * (self.skipped > 1)
            raise UserError(self._first_fault + count)

    def _pieces(self) -> Iterator[str]:
        if self.path is None and sys.stdin is None:
            raise UserError("standard input is closed; name a file")
        if self.path and self.path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{self.name} is over the limit of {MAX_FILE_BYTES // 10**9} GB")
        with self.path.open("rb") if self.path else sys.stdin.buffer as stream:
            try:
                unpacked = xopen(stream, "rb", threads=0)
                with io.TextIOWrapper(unpacked, "utf-8-sig", "surrogateescape") as text:
                    yield from iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), "")
            except Exception as error:  # each kind of compression has errors of its own
                raise UserError(f"{self.name} is cut off or damaged: {error}") from None

    def raw_lines(self) -> Iterator[str]:
        """Each line as it stands, with its end, in constant memory. A skipped line is empty."""
        pieces = self._pieces()
        for line in pieces:
            self.number += 1
            if "\0" in line:
                cause = _NOT_UTF8
            elif not line.isascii() and UNDECODED.search(line):
                cause, self._undecoded = _NOT_UTF8, self._undecoded + 1
            elif len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
                cause = _TOO_LONG
            else:
                self._beyond_ascii += not line.isascii()
                yield line
                continue
            self.fault(cause)
            while len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
                line, self._excess = next(pieces, ""), self._excess + 1
                if self._excess > 100:
                    self.settle()
            yield "\n"


def read_lines(path: Path) -> Iterator[str]:
    """Every line tidied, empty ones too."""
    return map(tidy, TextFile(path).raw_lines())
