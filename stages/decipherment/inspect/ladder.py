"""Solvers that know nothing but language: the right key, and an n-gram model for the noise."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ...records import paths, storage
from ...records.sentences import read_sentences
from ...stats.error_rates import cer
from ...text.alphabet import to_codes
from ..classical.ngrams import kneser_ney, noise_channel, repair
from .subject import Subject

_DRAWS = 2  # the fewest that give a ceiling


@dataclass(frozen=True)
class Ladder:
    subject: Subject
    training: Path
    sentences: int
    orders: list[int]
    beam: int

    def __call__(self, folder: Path) -> None:
        stream = to_codes(f" {' '.join(read_sentences(self.training))} ")
        channel = noise_channel(self.subject.cipher.noise, space_as_x=False)
        draws, tables = [self.subject.texts(self.sentences, at) for at in range(_DRAWS)], []
        for order in [0, *self.orders]:
            model = kneser_ney(stream, order) if order else None
            for draw, texts in enumerate(draws):
                outputs = repair(texts.noised, channel, model, self.beam) if model else texts.noised
                errors = pd.DataFrame({"cer": cer(texts.clean, outputs)})
                tables.append(errors.reset_index(names="sentence").assign(order=order, draw=draw))
        storage.write_table(folder / paths.LADDER.name, pd.concat(tables))
