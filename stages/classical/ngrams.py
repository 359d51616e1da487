"""A character n-gram model in dense tables, and beam decoding through a noisy channel."""

import numpy as np

from ..alphabet import ALPHABET, SPACE

SIZE = len(ALPHABET)
_DISCOUNT = 0.85


def gram_ids(codes: np.ndarray, order: int) -> np.ndarray:
    """Each n-gram along the last axis as a number in base 27, its oldest character first."""
    count = max(0, codes.shape[-1] - order + 1)
    ids = codes[..., :count].astype(np.int32)
    for at in range(1, order):
        ids = ids * SIZE + codes[..., at : count + at]
    return ids


def kneser_ney(codes: np.ndarray, order: int) -> list[np.ndarray]:
    """log P(character | context) as (contexts, 27) tables, for contexts of 0 to order - 1."""
    counts = [np.bincount(gram_ids(codes, order), minlength=SIZE**order).astype(np.float32)]
    for _ in range(order - 1):  # lower orders count the distinct characters seen before
        counts.append((counts[-1].reshape(SIZE, -1) > 0).sum(0, dtype=np.float32))
    lower, tables = np.full((1, SIZE), 1 / SIZE, np.float32), []
    for flat in reversed(counts):
        table = flat.reshape(-1, len(lower), SIZE)  # (oldest character, shorter context, next)
        total = table.sum(-1, keepdims=True)
        table = np.maximum(table - _DISCOUNT, 0) / np.maximum(total, 1)
        table += (1 - table.sum(-1, keepdims=True)).clip(min=1e-7) * lower
        lower = table.reshape(-1, SIZE)
        tables.append(np.log(lower))
    return tables


def beam_decode(
    seen: np.ndarray, lengths: np.ndarray, channel: np.ndarray, model: list[np.ndarray], width: int
) -> np.ndarray:
    """The likeliest clean text of each padded row of `seen`. `channel[seen, clean]` is a log P."""
    rows, longest = seen.shape
    contexts = len(model[-1])
    state, score = np.full((rows, 1), SPACE, np.int32), np.zeros((rows, 1), np.float32)
    trail, best = [], np.zeros(rows, int)
    for at in range(longest):
        scores = model[min(at + 1, len(model) - 1)].take(state, axis=0)  # (rows, beam, 27)
        scores += score[:, :, None]
        scores += channel[seen[:, at]][:, None]
        scores = scores.reshape(rows, -1)
        keep = min(width, scores.shape[1])
        chosen = np.argpartition(scores, -keep)[:, -keep:]
        score = np.take_along_axis(scores, chosen, 1)
        state = (np.take_along_axis(state, chosen // SIZE, 1) * SIZE + chosen % SIZE) % contexts
        # Of paths that end in one context only the best can win, so the others give up their place.
        order = np.lexsort((-score, state))
        chosen, score, state = (np.take_along_axis(a, order, 1) for a in (chosen, score, state))
        score[:, 1:][state[:, 1:] == state[:, :-1]] = -np.inf
        trail.append(chosen.astype(np.int16))
        ending = lengths == at + 1
        best[ending] = score[ending].argmax(1)
    clean, beam = np.zeros_like(seen), np.zeros(rows, int)
    for at in reversed(range(longest)):
        step = trail[at][np.arange(rows), np.where(lengths == at + 1, best, beam)]
        clean[:, at], beam = step % SIZE, step // SIZE
    return clean
