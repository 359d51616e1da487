"""The one reader of users' text: UTF-8 lines, plain or gzip, the same however they were saved."""

import gzip
import io
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from .errors import UserError

MAX_LINE_CHARACTERS = 100_000
MAX_FILE_BYTES = 50 * 10**9

_PLAIN = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", " "),
    **dict.fromkeys("\u00ad\u200b\ufeff", ""),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")


def tidy(line: str) -> str:
    """Compose accents, straighten quotes, make odd spaces plain and drop trailing space."""
    if not line.isascii():
        line = _TYPOGRAPHIC.sub(lambda match: _PLAIN[match[0]], unicodedata.normalize("NFC", line))
    return line.rstrip()


def read_lines(path: Path | None) -> Iterator[str]:
    """Yield every line tidied, empty ones too, in constant memory. None is standard input."""
    name = path or "standard input"
    if path is not None and path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**9} GB; use a part")
    opener = gzip.open if path is not None and path.suffix == ".gz" else open
    stream = sys.stdin.buffer if path is None else opener(path, "rb")
    not_utf8 = (
        f"{name} is not UTF-8 text. If it is text in another encoding, save it as UTF-8 "
        "(iconv -f ENCODING -t UTF-8); if it is gzip, give it a name that ends in .gz"
    )
    with io.TextIOWrapper(stream, encoding="utf-8-sig") as text:
        try:
            lines = iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), "")
            for number, line in enumerate(lines, 1):
                if "\0" in line:
                    raise UserError(not_utf8)
                if len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
                    raise UserError(
                        f"{name}, line {number}: over the limit of {MAX_LINE_CHARACTERS:,} "
                        "characters; put one sentence on each line"
                    )
                yield tidy(line)
        except UnicodeDecodeError:
            raise UserError(not_utf8) from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise UserError(f"{name} is not a whole gzip file: {error}") from None
