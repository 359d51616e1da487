"""Reading a corpus folder as sentences, and drawing a seeded sample of it in constant memory."""

import hashlib
import heapq
import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from ..params.data import Format, Readable
from ..runtime.files import files_under
from ..text import formats
from ..text.fields import Field, texts
from ..text.lines import TextFile
from .prose import passages, running_text

FIRST_LINES = 1000  # of a file are enough to show its encoding and its format


@dataclass(frozen=True)
class Corpus:
    path: Path  # a folder, or one file
    format: dict[str, Format] | None = None
    field: Field | None = None

    @classmethod
    def of(cls, path: Path, source: Readable) -> "Corpus":
        return cls(path, source.format, source.field)

    def files(self) -> list[Path]:
        return list(files_under(self.path).values()) if self.path.is_dir() else [self.path]

    def _format_of(self, path: Path) -> Format | None:
        named = (f for pattern, f in (self.format or {}).items() if fnmatchcase(path.name, pattern))
        return next(named, "prose" if formats.suffix(path) == ".prose" else None)

    def _read(self, path: Path, dropped: Counter[str], most: int | None) -> Iterator[str]:
        file, format = TextFile(path, tolerant=True), self._format_of(path)
        lines = (text for _, text in itertools.islice(texts(file, format, self.field), most))
        if format == "prose":
            yield from running_text(lines)
        elif format == "fortune":
            yield from passages("\n".join(lines).split("\n%\n"), dropped)
        elif format == "passages":
            yield from passages(lines, dropped)
        else:
            yield from filter(None, map(str.lstrip, lines))
        file.settle()
        dropped["unreadable"] += file.skipped

    def sentences(self, dropped: Counter[str], most_lines: int | None = None) -> Iterator[str]:
        """`dropped` counts by reason what is passed over. `most_lines` is of each file."""
        for path in self.files():
            yield from self._read(path, dropped, most_lines)


def sample(
    corpus: Corpus, size: int, lengths: range | None, seed: int, dropped: Counter[str]
) -> list[str]:
    """The `size` sentences whose seeded hashes are lowest: a fair sample, in random order."""
    salt = seed.to_bytes(8, "little")
    seen = itertools.count()

    def eligible() -> Iterator[str]:
        for sentence in tqdm(corpus.sentences(dropped), str(corpus.path), unit=" lines", delay=2):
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
