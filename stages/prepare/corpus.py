"""Reading a corpus folder as sentences, and drawing a seeded sample of it in constant memory."""

import hashlib
import heapq
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from ..lines import read_lines

_ATTRIBUTION = re.compile(r"^\s+-- .*|\(str\. [^)]*\)", re.MULTILINE | re.DOTALL)
_NOT_PROSE = re.compile(r"[<>{}|\\_=#@^~\x00-\x08]")  # marks of code, chat logs and ASCII art
# After a word of three or more letters, which passes over most initials and titles.
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.!?])(?<!Mrs\.) |(?<=[.!?][\"']) ")


def split_prose(text: str) -> Iterator[str]:
    """The sentences of a fortune file, or of a file with a paragraph on each line."""
    for passage in text.split("\n%\n" if "\n%\n" in text else "\n"):
        passage = " ".join(_ATTRIBUTION.sub("", passage).split())
        if _NOT_PROSE.search(passage):
            continue
        sentence = ""
        for piece in _SENTENCE_END.split(passage):
            if sentence and not piece.lstrip("\"'(")[:1].islower():
                yield sentence
                sentence = ""
            sentence = f"{sentence} {piece}".lstrip()
        if sentence:
            yield sentence


def sentences(folder: Path) -> Iterator[str]:
    """Files named *.prose hold running text; all others hold a sentence on each line."""
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        if path.suffix == ".prose":
            yield from split_prose("\n".join(read_lines(path)))
        else:
            yield from filter(None, map(str.lstrip, read_lines(path)))


def sample(
    folder: Path, size: int, lengths: range | None, seed: int, dropped: Counter[str]
) -> list[str]:
    """The `size` sentences whose seeded hashes are lowest: a fair sample, in random order."""
    salt = seed.to_bytes(8, "little")
    seen = itertools.count()

    def eligible() -> Iterator[str]:
        for sentence in tqdm(sentences(folder), str(folder), unit=" lines", delay=2):
            if lengths is None or len(sentence) in lengths:
                next(seen)
                yield sentence
            else:
                dropped["length"] += 1

    def rank(sentence: str) -> bytes:
        return hashlib.blake2b(sentence.encode(), digest_size=8, salt=salt).digest()

    chosen = heapq.nsmallest(size, eligible(), key=rank)
    dropped["not needed"] += next(seen) - len(chosen)
    return chosen
