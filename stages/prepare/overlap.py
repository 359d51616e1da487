"""Finding texts that share a run of characters with earlier ones."""

import numpy as np

_BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse modulo 2**64


def _powers(base: int, count: int) -> np.ndarray:
    return np.cumprod(np.full(count, base, np.uint64))


def span_hashes(texts: list[str], span: int) -> tuple[np.ndarray, np.ndarray]:
    """A 64-bit hash of every run of `span` characters, sorted, and the text that each is from.

    A shorter text counts as one run. Among equal hashes, earlier texts come first.
    """
    texts = [text.ljust(span, "\0") for text in texts]
    codes = np.frombuffer("".join(texts).encode(), np.uint8)
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in texts])
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(codes * _powers(_BASE, len(codes)))])
    hashes = sums[span:] - sums[:-span]
    hashes *= _powers(pow(_BASE, -1, 2**64), len(hashes))
    first = owner[: len(hashes)]
    inside = first == owner[span - 1 :]
    order = np.argsort(hashes[inside], kind="stable")
    return hashes[inside][order], first[inside][order]


class SpanIndex:
    """The runs of all texts held out so far."""

    def __init__(self, span: int) -> None:
        self.span = span
        self.hashes = np.zeros(0, np.uint64)

    def overlaps(self, texts: list[str], each_other: bool) -> np.ndarray:
        """Whether each text shares a run with a held-out one or, if asked, an earlier text."""
        hashes, owner = span_hashes(texts, self.span)
        shared = np.zeros(len(hashes), bool)
        if len(self.hashes):
            shared = self.hashes.take(np.searchsorted(self.hashes, hashes), mode="clip") == hashes
        if each_other:
            shared[1:] |= (hashes[1:] == hashes[:-1]) & (owner[1:] != owner[:-1])
        return np.bincount(owner[shared], minlength=len(texts)) > 0

    def add(self, texts: list[str]) -> None:
        hashes, _ = span_hashes(texts, self.span)
        self.hashes = np.insert(self.hashes, np.searchsorted(self.hashes, hashes), hashes)
