"""One run's decoding, in pieces that are saved as they finish and shared among devices."""

import itertools
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tqdm import tqdm

from .. import prepared
from ..ciphers import Encrypted, evaluation_draw
from ..devices import pick_device, pick_dtype
from ..files import write_parquet
from ..launch import place
from ..model.checkpoints import load_checkpoint
from ..model.greedy import decipher
from ..model.network import Decipherer
from ..params.cipher import CipherParams
from ..params.compute import Compute
from ..params.evaluation import Evaluation
from ..runs import MAIN, Run
from ..scoring import decipherments

_PIECE = 4096  # sentences


@dataclass(frozen=True)
class Piece:
    checkpoint: int
    draw: int
    sentences: range
    path: Path


@dataclass(frozen=True)
class Decoder:
    cipher: CipherParams
    evaluation: Evaluation
    compute: Compute
    seed: int
    longest: int
    state: Path

    def pieces(self, run: Run, size: int) -> list[Piece]:
        """Draw 0 at every checkpoint; the further draws at the last of the thesis's own runs."""
        last = len(run.train.checkpoints)
        passes = [(checkpoint, 0) for checkpoint in range(1, last + 1)]
        if (run.experiment, run.seed) == (MAIN, self.seed):
            passes += itertools.product([last], range(1, self.evaluation.draws))
        pieces = []
        for checkpoint, draw in passes:
            chosen = self.evaluation.sentences(draw, size)
            for start in chosen[::_PIECE]:
                path = self.state / f"{run.name}-{checkpoint}-{draw}-{start}.parquet"
                pieces.append(Piece(checkpoint, draw, chosen[start : start + _PIECE], path))
        return pieces

    def __call__(self, run: Run) -> None:
        texts, device = prepared.sentences(run.language, "evaluation"), pick_device(self.compute)

        @lru_cache(maxsize=1)
        def model(checkpoint: int) -> Decipherer:
            loaded = load_checkpoint(run.checkpoint(checkpoint))
            return loaded.for_decoding(device, pick_dtype(self.compute, device))

        @lru_cache(maxsize=1)
        def encrypted(draw: int) -> Encrypted:
            return evaluation_draw(texts, run.cipher, self.cipher, self.seed, run.language, draw)

        rank, world = place()
        mine = self.pieces(run, len(texts))[rank::world]
        left = [piece for piece in mine if not piece.path.exists()]
        for piece in tqdm(left, f"decode {run.name}", unit=" pieces", disable=rank > 0):
            solver, task = model(piece.checkpoint), encrypted(piece.draw)
            outputs = decipher(solver, [task.texts[at] for at in piece.sentences], self.longest)
            table = decipherments(texts, task, piece.sentences, outputs)
            step = solver.config.cipherlens["step"]
            labels = {"checkpoint": piece.checkpoint, "step": step, "draw": piece.draw}
            write_parquet(piece.path, table.assign(**labels))
