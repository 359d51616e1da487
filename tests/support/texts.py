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


def write_ready_tasks(folder, languages):
    """Two tasks for each language, on the same sentences. A target's last letter is its label."""
    for language in languages:
        rng = random.Random(language)
        for split, size in (("train", 200), ("dev", 20), ("test", 20)):
            sentences = [
                ["".join(rng.choices("abcdefgh", k=4)) + rng.choice(ends) for ends in ("sx", "yz")]
                for _ in range(size)
            ]
            for at, task in enumerate(("number_noun", "tense_verb")):
                (path := folder / task / language / f"{split}.tsv").parent.mkdir(
                    parents=True, exist_ok=True
                )
                path.write_text(
                    "".join(f"{' '.join(s)}\t{s[at]}\t{at}\t{s[at][-1]}\n" for s in sentences)
                )
    return folder
