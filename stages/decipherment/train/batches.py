"""Training batches as a pure function of the step, so that resuming and sharding change nothing."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ...ciphers import encrypt
from ...params.train import Spans, Train
from ...runtime.errors import UserError
from ...text.alphabet import SPACE, to_codes
from ..runs import Run

Pairs = list[tuple[str, str]]  # (ciphertext, clean plaintext)

_FIXED, _ORDER, _STEP = range(3)  # independent random streams of a run


def total_steps(train: Train, sentences: int) -> int:
    if isinstance(train.examples, Spans):
        return train.examples.steps
    return train.examples.epochs * math.ceil(sentences / train.batch)


def fixed_pairs(texts: list[str], run: Run) -> Pairs:
    rng = np.random.default_rng([run.seed, _FIXED, len(texts)])
    return list(zip(encrypt(texts, run.cipher, run.encryption, rng).texts, texts, strict=True))


def _span_batches(texts: list[str], spans: Spans, run: Run) -> Callable[[int], Pairs]:
    """All spans of a step have one length, so that no work goes into padding."""
    stream = f" {' '.join(texts)} "
    space = to_codes(stream) == SPACE
    starts = np.flatnonzero(space[: -spans.longest - 1]) + 1
    if len(starts) < 1000:
        raise UserError(f"too little {run.language} training text: under 1,000 words")

    def batch(step: int) -> Pairs:
        rng = np.random.default_rng([run.seed, _STEP, step])
        chosen: list[int] = []
        while len(chosen) < run.train.batch:
            length = rng.integers(spans.shortest, spans.longest + 1)
            drawn = rng.choice(starts, 32 * run.train.batch)
            chosen = drawn[space[drawn + length]][: run.train.batch].tolist()
        plain = [stream[start : start + length] for start in chosen]
        return list(zip(encrypt(plain, run.cipher, run.encryption, rng).texts, plain, strict=True))

    return batch


def _epoch_batches(texts: list[str], run: Run) -> Callable[[int], Pairs]:
    pairs, size = fixed_pairs(texts, run), run.train.batch

    @lru_cache(maxsize=1)
    def order(epoch: int) -> np.ndarray:
        return np.random.default_rng([run.seed, _ORDER, epoch]).permutation(len(pairs))

    def batch(step: int) -> Pairs:
        epoch, at = divmod(step, math.ceil(len(pairs) / size))
        return [pairs[index] for index in order(epoch)[at * size : (at + 1) * size]]

    return batch


def batches(texts: list[str], run: Run) -> Callable[[int], Pairs]:
    """A function from the step, counted from 0, to its whole batch."""
    if isinstance(run.train.examples, Spans):
        return _span_batches(texts, run.train.examples, run)
    return _epoch_batches(texts, run)
