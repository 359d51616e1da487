"""Text for the tests: random, or real from data/."""

import itertools
import random
import string
from functools import cache

from benchmarks.inputs import corpus_sentences

from .workspaces import ROOT


def random_texts(count, seed=0, longest=60):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(1, 8)))

    return [
        " ".join(word() for _ in range(longest))[: rng.randint(1, longest)].strip()
        for _ in range(count)
    ]


@cache
def real_sentences(language, count=None):
    return list(itertools.islice(corpus_sentences(language, ROOT), count))


# The cipher that docs/extending.md adds.
ATBASH = """

def atbash(batch: Batch, params: CipherParams) -> np.ndarray:
    return np.where(batch.codes == SPACE, SPACE, LETTERS - 1 - batch.codes)


CIPHERS["atbash"] = Cipher(
    atbash, lambda count, params, rng: np.zeros((count, 1)), "left out", lambda key, params: False
)
"""
