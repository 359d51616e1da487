"""The classical solver on every draw of one cipher and language."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ...ciphers import evaluation_draw
from ...params.cipher import CipherParams
from ...params.classical import Classical
from ...params.evaluation import Evaluation
from ...records import storage
from ...records.decipherment import Solving
from ...records.sentences import read_sentences
from ...stats.error_rates import cer
from ...text.alphabet import from_codes
from ..decipherments import decipherments, solved_sample
from .solver import Solver

TABLE, SUMMARY = "decipherments.parquet", "summary.json"


@dataclass(frozen=True)
class Draws:
    language: str
    training: Path
    sentences: Path
    cipher: CipherParams  # with one name
    settings: Classical
    evaluation: Evaluation
    sample: str | None
    seed: int
    longest: int

    def __call__(self, folder: Path) -> None:
        training, texts = read_sentences(self.training), read_sentences(self.sentences)
        solver = Solver(training, self.cipher, self.settings, self.longest, self.seed)
        (name,), draws = self.cipher.names, []
        for draw in range(self.evaluation.draws):
            chosen = self.evaluation.sentences(draw, len(texts))
            encrypted = evaluation_draw(texts, name, self.cipher, self.seed, self.language, draw)
            solution = solver.solve(name, encrypted.texts[: len(chosen)])
            noised = from_codes(encrypted.noised, [len(text) for text in texts])[: len(chosen)]
            typed = [text.replace(" ", "x") for text in noised] if name == "enigma" else noised
            table = decipherments(texts, encrypted, chosen, solution.outputs)
            table["key_found"] = np.array(solution.unkeyed, object) == np.array(typed, object)
            table["key_only_cer"] = cer(texts[: len(chosen)], noised)
            draws.append(table.assign(draw=draw))
        storage.write_table(folder / TABLE, pd.concat(draws))

        def solve(ciphertexts: list[str]) -> list[str]:
            return solver.solve(name, ciphertexts).outputs

        sample = None
        if self.sample:
            sample = solved_sample(self.sample, self.cipher, self.seed, self.longest, solve)
        means = draws[0][["cer", "key_found", "key_only_cer"]].mean()
        storage.write(folder / SUMMARY, Solving(**means.to_dict(), sample=sample))
