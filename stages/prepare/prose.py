"""Splitting running text into sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..text.lines import MAX_LINE_CHARACTERS

_ATTRIBUTION = re.compile(r"^\s+-- .*|\(str\. [^)]*\)", re.MULTILINE | re.DOTALL)
_NOT_PROSE = re.compile(r"[<>{}|\\_=#@^~\x00-\x08]")  # marks of code, chat logs and ASCII art
# After a word of three or more letters, which passes over most initials and titles.
_SURE_END = re.compile(r"(?<=[^\W\d]{3}[.!?])(?<!Mrs\.) |(?<=[.!?][\"']) ")
# Running text has no other bounds, so there a short word, a year or a bracket may end one too.
_LIKELY_END = re.compile(
    _SURE_END.pattern + r"|(?<=[!?]) |(?<= [a-z]{2}\.)(?<! vs\.) |(?<=\d{3}\.) |(?<=[\"')\]_]\.) "
)


def _split(passage: str, end: re.Pattern[str]) -> Iterator[str]:
    pieces: list[str] = []
    for piece in end.split(passage):
        if pieces and not piece.lstrip("\"'(")[:1].islower():
            yield " ".join(pieces)
            pieces = []
        pieces.append(piece)
    if passage:
        yield " ".join(pieces)


def running_text(lines: Iterable[str]) -> Iterator[str]:
    """A blank line ends a paragraph, and any other line's end is a space."""
    words: list[str] = []
    size = 0
    for line in lines:
        words += line.split()
        size += len(line)
        if not line or size > 2 * MAX_LINE_CHARACTERS:
            sentences = list(_split(" ".join(words), _LIKELY_END))
            # The last sentence of a paragraph that goes on may be unfinished.
            held = sentences.pop() if line and len(sentences) > 1 else ""
            yield from sentences
            words, size = held.split(), len(held)
    yield from _split(" ".join(words), _LIKELY_END)


def passages(texts: Iterable[str], dropped: Counter[str]) -> Iterator[str]:
    """Short texts of mixed kind. Attributions, and texts that look like code, are dropped."""
    for text in texts:
        text, attributions = _ATTRIBUTION.subn("", text)
        dropped["attribution"] += attributions
        if _NOT_PROSE.search(text):
            dropped["not prose"] += sum(1 for _ in _split(" ".join(text.split()), _SURE_END))
        else:
            yield from _split(" ".join(text.split()), _SURE_END)
