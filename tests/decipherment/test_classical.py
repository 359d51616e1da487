import itertools

import numpy as np
import pytest

from stages.ciphers import encrypt
from stages.decipherment.classical.ngrams import beam_decode, kneser_ney
from stages.decipherment.classical.solver import Solver, noise_channel
from stages.params.cipher import CipherParams, Enigma
from stages.params.classical import Classical
from stages.stats.error_rates import cer
from stages.text.alphabet import SPACE, normalise, to_codes
from tests.support.texts import real_sentences


@pytest.fixture(scope="module")
def english():
    texts = [text for sentence in real_sentences("en", 8000) if (text := normalise(sentence, 200))]
    return texts[:7000], [text for text in texts[7000:] if len(text) > 140][:60]


def test_kneser_ney_on_paper():
    # Bigrams of abab: ab twice and ba once. Each letter follows one kind of letter.
    model = kneser_ney(to_codes("abab"), 2)
    unigram = (1 - 0.75) / 2 + 0.75 / 27
    assert np.exp(model.log_p[0, 1]) == pytest.approx(unigram)
    assert np.exp(model.log_p[model.following[0, 0], 1]) == pytest.approx(
        (2 - 1.2) / 2 + 1.2 / 2 * unigram
    )


def test_every_state_gives_a_distribution(english):
    model = kneser_ney(to_codes(" ".join(english[0][:300])), 7)
    assert np.exp(model.log_p).sum(1) == pytest.approx(1, abs=1e-4)


def test_a_wide_beam_finds_what_trying_every_text_finds(english):
    model, channel = kneser_ney(to_codes(" ".join(english[0])), 3), noise_channel(0.4, False)
    seen, lengths = to_codes("tqexndzq ofx").reshape(4, 3), np.array([3, 3, 2, 3])
    for row, length, found in zip(
        seen, lengths, beam_decode(seen, lengths, channel, model, 729), strict=True
    ):
        texts = np.array(list(itertools.product(range(27), repeat=length)))
        state, score = model.following[0, SPACE], 0
        for at, column in enumerate(texts.T):
            score, state = (
                score + model.log_p[state, column] + channel[row[at], column],
                model.following[state, column],
            )
        assert found[:length].tolist() == texts[score.argmax()].tolist()


@pytest.mark.parametrize(
    ("cipher", "settings"),
    [
        ("vigenere", CipherParams()),
        ("vigenere", CipherParams(key_length=5)),
        ("caesar", CipherParams()),
        ("enigma", CipherParams(enigma=Enigma(plugboard="AV BS", display="ABC"))),
    ],
)
def test_the_solver_finds_keys_and_undoes_much_of_the_noise(cipher, settings, english):
    train, held = english
    encrypted = encrypt(held, cipher, settings, np.random.default_rng(0))
    solution = Solver(train, settings, Classical(5, 16), 200, 0).solve(cipher, encrypted.texts)
    noised = np.where((encrypted.noised == SPACE) & (cipher == "enigma"), 23, encrypted.noised)
    assert (to_codes("".join(solution.unkeyed)) == noised).mean() > 0.995
    assert cer(held, solution.outputs).mean() < 0.09  # the key alone gives 0.145
