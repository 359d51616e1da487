import numpy as np
import pytest
from enigma.machine import EnigmaMachine

from stages.ciphers import CIPHERS, encrypt, evaluation_draw
from stages.params.cipher import CipherParams, Enigma
from stages.runtime.errors import UserError
from stages.text.alphabet import foreign_script, normalise
from tests.support.texts import random_texts

CLEAN = CipherParams(noise=0)


def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    ("cipher", "key", "expected"),
    [
        ("vigenere", "key", "kxrkgi er hygr"),
        ("enigma", None, "gsjhnpdeycyiql"),
        ("caesar", "D", "dwwdfn dw gdzq"),
        ("substitution", "zyxwvutsrqponmlkjihgfedcba", "zggzxp zg wzdm"),
    ],
)
def test_vectors(cipher, key, expected):
    assert encrypt(["attack at dawn", "", "attack at dawn"], cipher, CLEAN, rng(), key).texts == [
        expected,
        "",
        expected,
    ]


@pytest.mark.parametrize(
    "settings", [Enigma(), Enigma("I III V", "C", [0, 25, 7], "AV BS CG", "QDV")]
)
def test_enigma_is_py_enigma(settings):
    machine = EnigmaMachine.from_key_sheet(
        settings.rotors, settings.rings, settings.reflector, settings.plugboard
    )
    texts = random_texts(30, longest=900)
    for text, ours in zip(
        texts,
        encrypt(texts, "enigma", CipherParams(noise=0, enigma=settings), rng()).texts,
        strict=True,
    ):
        machine.set_display(settings.display)
        assert ours == machine.process_text(text).lower()


@pytest.mark.parametrize("length", [1, 3, 7])
def test_each_text_gets_its_own_key_of_the_set_length(length):
    texts = encrypt(
        ["a" * 42] * 200, "vigenere", CipherParams(noise=0, key_length=length), rng()
    ).texts
    assert all(text == text[:length] * (42 // length) for text in texts)
    assert len(set(texts)) > (20 if length == 1 else 190)


def test_noise_hits_spaces_too_and_is_counted():
    found = encrypt(["a " * 100] * 500, "caesar", CipherParams(), rng(), "a")
    changed = np.array(
        [[a != b for a, b in zip(text, "a " * 100, strict=True)] for text in found.texts]
    )
    assert changed.sum(1).tolist() == found.noise.tolist()
    assert changed[:, 0::2].mean() == pytest.approx(0.15 * 25 / 26, abs=0.004)
    assert changed[:, 1::2].mean() == pytest.approx(0.15, abs=0.004)


@pytest.mark.parametrize("cipher", CIPHERS)
def test_a_draw_is_repeatable_and_differs_from_the_next(cipher):
    texts = random_texts(20)
    first, again, second = (
        evaluation_draw(texts, cipher, CipherParams(), 1, "en", n).texts for n in (0, 0, 1)
    )
    assert first == again != second


@pytest.mark.parametrize(
    ("cipher", "key"),
    [
        ("vigenere", ""),
        ("vigenere", "k3y"),
        ("vigenere", "klíč"),
        ("enigma", "AB"),
        ("caesar", "ab"),
        ("substitution", "a" * 26),
    ],
)
def test_bad_keys(cipher, key):
    with pytest.raises(UserError, match="bad key"):
        encrypt(["a"], cipher, CLEAN, rng(), key)


@pytest.mark.parametrize(
    ("sentence", "limit", "expected"),
    [
        ("Die Straße, 12 €!", None, "die strasse"),
        ("Příliš  žluťoučký\tkůň", None, "prilis zlutoucky kun"),
        ("well-known — Œuvre 🙂", None, "wellknown oeuvre"),
        ("ab cd", 3, "ab"),
        ("1984", None, ""),
    ],
)
def test_normalise(sentence, limit, expected):
    assert normalise(sentence, limit) == expected


@pytest.mark.parametrize(
    ("sentence", "script"),
    [("Привет, мир ok", "Cyrillic"), ("The α particle", None), ("žluť", None), ("…", None)],
)
def test_foreign_script(sentence, script):
    assert foreign_script(sentence) == script
