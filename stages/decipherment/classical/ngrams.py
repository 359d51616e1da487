"""A character n-gram model as an automaton, and beam decoding through a noisy channel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...text.alphabet import ALPHABET, LETTERS, SPACE, from_codes, to_codes
from ...text.batching import by_length

SIZE = len(ALPHABET)
X = ALPHABET.index("x")

_BATCH_CHARACTERS = 50_000
_DISCOUNTS = np.array([0, 0.75, 1.2, 1.6], np.float32)  # of counts 0, 1, 2 and more


def gram_ids(codes: np.ndarray, order: int) -> np.ndarray:
    """Each n-gram along the last axis as a number in base 27, its oldest character first."""
    count = max(0, codes.shape[-1] - order + 1)
    ids = codes[..., :count].astype(np.int32 if order < 7 else np.int64)
    for at in range(1, order):
        ids = ids * SIZE + codes[..., at : count + at]
    return ids


@dataclass(frozen=True)
class Ngrams:
    """A state is the longest context that training saw; state 0 is the empty one."""

    log_p: np.ndarray  # (states, 27), of the next character
    following: np.ndarray  # (states, 27), the state after it


def kneser_ney(codes: np.ndarray, order: int) -> Ngrams:
    """Interpolated Kneser-Ney, with the back-off worked out in advance for every state."""
    counted = [np.unique(gram_ids(codes, order), return_counts=True)]
    for length in range(order - 1, 0, -1):  # lower orders count the distinct characters before
        counted.insert(0, np.unique(counted[0][0] % SIZE**length, return_counts=True))
    contexts = [np.unique(grams // SIZE) for grams, _ in counted]  # by length
    firsts = np.cumsum([0, *map(len, contexts)])
    p = np.full((firsts[-1], SIZE), 1 / SIZE, np.float32)
    following = np.zeros((firsts[-1], SIZE), np.int32)
    for length, ((grams, counts), own) in enumerate(zip(counted, contexts, strict=True)):
        states = slice(firsts[length], firsts[length + 1])
        if length:
            shorter = np.searchsorted(contexts[length - 1], own % SIZE ** (length - 1))
            p[states], following[states] = (a[firsts[length - 1] + shorter] for a in (p, following))
        rows = np.searchsorted(own, grams // SIZE)
        totals, discounts = np.bincount(rows, counts), _DISCOUNTS[counts.clip(max=3)]
        p[states] *= (np.bincount(rows, discounts) / totals)[:, None]
        p[states][rows, grams % SIZE] += (counts - discounts) / totals[rows]
        if length + 1 < order:
            longer = contexts[length + 1]
            before = np.searchsorted(own, longer // SIZE).clip(max=len(own) - 1)
            (seen,) = np.nonzero(own[before] == longer // SIZE)
            following[states][before[seen], longer[seen] % SIZE] = firsts[length + 1] + seen
    return Ngrams(np.log(p, out=p), following)


def beam_decode(
    seen: np.ndarray, lengths: np.ndarray, channel: np.ndarray, model: Ngrams, width: int
) -> np.ndarray:
    """The likeliest clean text of each padded row of `seen`. `channel[seen, clean]` is a log P."""
    rows, longest = seen.shape
    state, score = np.full((rows, 1), model.following[0, SPACE]), np.zeros((rows, 1), np.float32)
    trail, best = [], np.zeros(rows, int)
    for at in range(longest):
        scores = model.log_p.take(state, axis=0)  # (rows, beam, 27)
        scores += score[:, :, None]
        scores += channel[seen[:, at]][:, None]
        scores = scores.reshape(rows, -1)
        keep = min(width, scores.shape[1])
        chosen = np.argpartition(scores, -keep)[:, -keep:]
        score = np.take_along_axis(scores, chosen, 1)
        state = model.following[np.take_along_axis(state, chosen // SIZE, 1), chosen % SIZE]
        # Of paths that end in one context only the best can win, so the others give up their place.
        order = np.lexsort((-score, state))
        chosen, score = np.take_along_axis(chosen, order, 1), np.take_along_axis(score, order, 1)
        state = np.take_along_axis(state, order, 1)
        score[:, 1:][state[:, 1:] == state[:, :-1]] = -np.inf
        trail.append(chosen.astype(np.int16))
        ending = lengths == at + 1
        best[ending] = score[ending].argmax(1)
    clean, beam = np.zeros_like(seen), np.zeros(rows, int)
    for at in reversed(range(longest)):
        step = trail[at][np.arange(rows), np.where(lengths == at + 1, best, beam)]
        clean[:, at], beam = step % SIZE, step // SIZE
    return clean


def noise_channel(rate: float, space_as_x: bool) -> np.ndarray:
    """log P(seen | clean), indexed [seen, clean]."""
    channel = (1 - rate) * np.eye(SIZE)
    channel[:LETTERS] += rate / LETTERS
    if space_as_x:
        channel[X] += channel[SPACE]
    return np.log(channel.clip(min=1e-30)).astype(np.float32)


def rewritten(
    texts: Sequence[str], change: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> list[str]:
    """Each text after `change`, which takes padded rows of codes and their lengths."""
    found = [""] * len(texts)
    for batch, width in by_length(range(len(texts)), lambda at: len(texts[at]), _BATCH_CHARACTERS):
        lengths = np.array([len(texts[at]) for at in batch])
        codes = to_codes("".join(texts[at].ljust(width) for at in batch)).reshape(len(batch), -1)
        changed = change(codes, lengths)[np.arange(width) < lengths[:, None]]
        for at, text in zip(batch, from_codes(changed, lengths), strict=True):
            found[at] = text
    return found


def repair(texts: Sequence[str], channel: np.ndarray, model: Ngrams, beam: int) -> list[str]:
    return rewritten(texts, lambda seen, lengths: beam_decode(seen, lengths, channel, model, beam))
