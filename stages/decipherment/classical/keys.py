"""Finding keys: from the ciphertext alone for Vigenère, from training pairs for Enigma."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...text.alphabet import LETTERS, SPACE
from .ngrams import SIZE, X, gram_ids

# UNSHIFT[key letter, ciphertext character] is the character before encryption.
UNSHIFT = ((np.arange(SIZE) - np.arange(LETTERS)[:, None]) % LETTERS).astype(np.uint8)
UNSHIFT[:, SPACE] = SPACE


def search_vigenere(
    cipher: np.ndarray, lengths: np.ndarray, width: int, noisy: np.ndarray
) -> np.ndarray:
    """(rows, width) keys for padded rows. `noisy` is log P of each trigram of noised text.

    Letter frequencies give a first key. Then each key letter in turn becomes the one under which
    the whole text's trigrams are likeliest, which mends the columns that frequencies got wrong.
    """
    inside = np.arange(cipher.shape[1]) < lengths[:, None]
    shifted = UNSHIFT[:, cipher]  # (26, rows, positions)
    letters = np.log(np.exp(noisy).reshape(-1, SIZE).sum(0))[shifted] * inside
    keys = np.stack([letters[..., at::width].sum(-1).argmax(0) for at in range(width)], axis=1)
    columns = np.arange(cipher.shape[1]) % width
    for at in [*range(width), *range(width)] if cipher.shape[1] > 2 else []:
        trials = np.where(columns == at, shifted, UNSHIFT[keys[:, columns], cipher])
        keys[:, at] = (noisy.take(gram_ids(trials, 3)) * inside[:, 2:]).sum(-1).argmax(0)
    return keys


def learn_enigma(plain: np.ndarray, cipher: np.ndarray) -> np.ndarray:
    """(positions, 27): the letter typed for each ciphertext letter, from rows of known pairs.

    At each position the machine swaps letters in pairs, so evidence counts in both directions, and
    the best one-to-one assignment sees through the noise.
    """
    typed = np.where(plain == SPACE, X, plain).astype(np.int32)
    table = np.full((plain.shape[1], SIZE), X, np.uint8)
    for at in range(plain.shape[1]):
        counts = np.bincount(typed[:, at] * LETTERS + cipher[:, at], minlength=LETTERS**2)
        counts = counts.reshape(LETTERS, LETTERS)
        # Less what noise alone puts in each cell of a row, lest common letters claim rare ones.
        counts = counts - np.median(counts, axis=1, keepdims=True)
        table[at, :LETTERS] = linear_sum_assignment(counts + counts.T, maximize=True)[1]
    return table
