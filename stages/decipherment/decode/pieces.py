"""One run's decoding, in pieces that are saved as they finish and shared among devices."""

import itertools
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tqdm import tqdm

from ...ciphers import Encrypted, evaluation_draw
from ...model.checkpoints import load_checkpoint
from ...model.devices import pick_device, pick_dtype
from ...model.greedy import decipher
from ...model.network import Decipherer
from ...params.cipher import CipherParams
from ...params.compute import Compute
from ...params.evaluation import Evaluation
from ...records import storage
from ...records.sentences import read_sentences
from ...runtime.ranks import place
from ..decipherments import decipherments, length_controls, solved_sample

SAMPLE = "sample.json"

_PIECE = 4096  # sentences


@dataclass(frozen=True)
class Piece:
    checkpoint: int
    draw: int
    sentences: range

    @property
    def name(self) -> str:
        return f"{self.checkpoint}-{self.draw}-{self.sentences.start}.parquet"


@dataclass(frozen=True)
class Decoder:
    checkpoints: list[Path]
    language: str
    sentences: Path
    cipher: CipherParams  # with one name
    evaluation: Evaluation
    sample: str | None
    seed: int
    longest: int
    compute: Compute

    def pieces(self) -> list[Piece]:
        """Draw 0 at every checkpoint, and the further draws at the last."""
        last, size = len(self.checkpoints), len(read_sentences(self.sentences))
        passes = [(checkpoint, 0) for checkpoint in range(1, last + 1)]
        passes += itertools.product([last], range(1, self.evaluation.draws))
        return [
            Piece(checkpoint, draw, chosen[start : start + _PIECE])
            for checkpoint, draw in passes
            for chosen in [self.evaluation.sentences(draw, size)]
            for start in chosen[::_PIECE]
        ]

    def __call__(self, folder: Path) -> None:
        texts, device = read_sentences(self.sentences), pick_device(self.compute)
        (name,) = self.cipher.names

        @lru_cache(maxsize=1)
        def model(checkpoint: int) -> Decipherer:
            loaded = load_checkpoint(self.checkpoints[checkpoint - 1])
            return loaded.for_decoding(device, pick_dtype(self.compute, device))

        @lru_cache(maxsize=1)
        def encrypted(draw: int) -> Encrypted:
            return evaluation_draw(texts, name, self.cipher, self.seed, self.language, draw)

        rank, world = place()
        left = [piece for piece in self.pieces()[rank::world] if not (folder / piece.name).exists()]
        label = f"decode {self.checkpoints[0].parent.name}"
        for piece in tqdm(left, label, unit=" pieces", disable=rank > 0, delay=2):
            solver, task = model(piece.checkpoint), encrypted(piece.draw)
            outputs = decipher(solver, [task.texts[at] for at in piece.sentences], self.longest)
            table = decipherments(texts, task, piece.sentences, outputs)
            step = solver.config.cipherlens["step"]
            table = table.assign(checkpoint=piece.checkpoint, step=step, draw=piece.draw)
            if piece.checkpoint == 1:
                table = table.assign(
                    **length_controls(texts, piece.sentences, outputs, self.longest)
                )
            storage.write_table(folder / piece.name, table)
        if self.sample and rank == 0:

            def solve(ciphertexts: list[str]) -> list[str]:
                return decipher(model(len(self.checkpoints)), ciphertexts, self.longest)

            sample = solved_sample(self.sample, self.cipher, self.seed, self.longest, solve)
            storage.write(folder / SAMPLE, sample)
