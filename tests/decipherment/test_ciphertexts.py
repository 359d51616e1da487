import numpy as np

from stages.ciphers import encrypt
from stages.decipherment.ciphertexts import as_encrypted
from stages.params.cipher import CipherParams
from stages.text.alphabet import normalise
from tests.support.texts import real_sentences


def test_no_true_ciphertext_is_taken_for_one_in_groups():
    texts = [normalise(s, 200) for name in ("en", "de", "cs") for s in real_sentences(name, 9000)]
    found = encrypt(texts, "vigenere", CipherParams(), np.random.default_rng(0)).texts
    lines = dict(enumerate(text.upper() for text in found))
    assert as_encrypted(lines, "vigenere", True, 200, str) == found
