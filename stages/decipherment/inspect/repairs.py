"""A row for each letter that the noise changed: its word, and which solvers put it right."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import jiwer
import numpy as np
import pandas as pd

from ...records import paths, storage
from ...records.sentences import read_sentences
from ...text.alphabet import to_codes
from .subject import Subject

_NEAR = 3  # characters on each side
_COLUMNS = ["sentence", "frequency", "word_length", "first", "last", "vowel", "nearby"]


def matched(reference: str, output: str) -> np.ndarray:
    """Which characters of the reference the output has, by the alignment that gives the CER."""
    found = np.zeros(len(reference), bool)
    for chunk in jiwer.process_characters(reference, output).alignments[0]:
        found[chunk.ref_start_idx : chunk.ref_end_idx] = chunk.type == "equal"
    return found


def changed_letters(
    clean: str, noised: str, counts: Counter[str], *outputs: str
) -> Iterator[tuple[int, ...]]:
    changed, right = to_codes(clean) != to_codes(noised), [matched(clean, o) for o in outputs]
    for word in re.finditer("[a-z]+", clean):
        for at in word.start() + np.flatnonzero(changed[word.start() : word.end()]):
            place = at == word.start(), at == word.end() - 1, clean[at] in "aeiouy"
            nearby = changed[max(0, at - _NEAR) : at + _NEAR + 1].sum() - 1
            yield counts[word[0]], len(word[0]), *place, nearby, *(own[at] for own in right)


def _last_outputs(path: Path) -> list[str]:
    table = storage.read_table(path).query("draw == 0")
    return (table[table.step == table.step.max()] if "step" in table else table).output.tolist()


@dataclass(frozen=True)
class Letters:
    subject: Subject
    training: Path
    sentences: int
    transformer: Path  # the solvers' decipherments
    classical: Path

    def __call__(self, folder: Path) -> None:
        texts = self.subject.texts(self.sentences)
        counts = Counter(word for text in read_sentences(self.training) for word in text.split())
        outputs = map(_last_outputs, (self.transformer, self.classical))
        sentences = zip(texts.clean, texts.noised, *outputs, strict=False)
        rows = [
            (number, *row)
            for number, (clean, noised, *own) in enumerate(sentences)
            for row in changed_letters(clean, noised, counts, *own)
        ]
        table = pd.DataFrame(rows, columns=[*_COLUMNS, "transformer", "classical"])
        storage.write_table(folder / paths.REPAIRS.name, table)
