"""What `prepare` and `annotate` store."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .storage import read_table


def read_sentences(path: Path, column: Literal["text", "original"] = "text") -> list[str]:
    """One split of one language. `text` is the normalised sentence."""
    return read_table(path, [column])[column].tolist()


@dataclass(frozen=True)
class SentenceCounts:
    """results/prepare.json has one for each language."""

    read: int
    kept: dict[str, int]  # by split
    dropped: dict[str, int]  # by reason


@dataclass(frozen=True)
class Annotation:
    """results/annotate.json."""

    median: dict[str, dict[str, float | None]]  # by language and property
