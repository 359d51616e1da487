from collections import Counter

import numpy as np
import pytest
import torch

from stages.ciphers import encrypt
from stages.decipherment.analyse.questions import period_of
from stages.decipherment.inspect import heads, keys
from stages.decipherment.inspect.repairs import changed_letters
from stages.decipherment.inspect.subject import Texts
from stages.model import tokens
from stages.model.network import Decipherer, new_t5
from stages.params.cipher import CipherParams
from stages.params.train import Scratch
from stages.records.run import load
from tests.support.texts import random_texts

TEXTS = [text for text in random_texts(300, longest=120) if len(text) > 70]


def test_changed_letters_on_paper():
    """The first output has lost a letter at its start, which shifts all that follows."""
    outputs = "he cat sqt", "the cxt sat"
    rows = changed_letters("the cat sat", "the cxtzsqt", Counter(cat=7), *outputs)
    assert list(rows) == [
        (7, 3, False, False, True, 1, True, False),
        (0, 3, False, False, True, 1, False, True),
    ]


def test_the_labels_are_the_key_and_a_function_of_the_two_letters():
    encrypted = encrypt(TEXTS, "vigenere", CipherParams(noise=0), np.random.default_rng(0), "bdf")
    places, labels = keys.labelled_positions(Texts(TEXTS, TEXTS, encrypted.texts), 0)
    assert (labels["key"] == np.array([1, 3, 5])[places % 3]).all()
    seen = {
        (TEXTS[row][at], encrypted.texts[row][at], labels["control"][row, column])
        for (row, column), at in np.ndenumerate(places)
    }
    assert len(seen) == len({pair[:2] for pair in seen}) and len({pair[2] for pair in seen}) > 20


def test_the_probe_reads_a_label_only_where_it_is():
    labels = np.random.default_rng(0).integers(26, size=(2, 240, 16))
    states = torch.eye(26)[labels[0]] * 5
    splits = [slice(120), slice(120, 160), slice(160, 240)]
    there, absent = (keys.accuracy(states, each, splits, 0).mean() for each in labels)
    assert there > 0.99 and absent < 0.08


@pytest.mark.parametrize("length", [2, 3, 5])
def test_the_head_that_is_set_to_a_period_is_found_with_it(length):
    torch.manual_seed(0)
    t5 = new_t5(Scratch("scratch", 16, 16, 2, 8, 1, 1, 512, 512, False))
    attention = t5.encoder.block[0].layer[0].SelfAttention
    with torch.no_grad():
        attention.q.weight.zero_()
        attention.relative_attention_bias.weight.zero_()
        attention.relative_attention_bias.weight[:, 1] = 9 * (torch.arange(512) % 256 % length == 0)
    model = Decipherer(t5, 0, False).for_decoding(torch.device("cpu"), torch.float32)
    on_period, by_offset = heads.attention(model, TEXTS[:4], length)
    assert on_period.mean(1) == pytest.approx([0, 1], abs=0.01)
    assert period_of(by_offset[by_offset["head"] == 2].set_index("offset").weight) == length


def test_attention_is_the_librarys_and_flattening_leaves_the_model_whole():
    torch.manual_seed(0)
    t5 = new_t5(Scratch("scratch", 16, 16, 2, 8, 2, 1, 32, 64, False)).eval()
    t5.encoder.set_attn_implementation("eager")
    ids = tokens.encode(TEXTS[:1])
    expected = t5.encoder(ids, output_attentions=True).attentions[0].detach()
    model = Decipherer(t5, 0, False).for_decoding(torch.device("cpu"), torch.float32)
    assert heads.ablated(model, TEXTS[:2], TEXTS[:2], 5).shape == (3, 2)
    torch.testing.assert_close(model.first_attention(ids), expected)


def test_the_ladders_foot_and_top_are_the_classical_solvers(smoke):
    """In `smoke` that solver has the order and the beam of the ladder's last rung."""
    run = load(smoke)
    for language, (alone, _, top, transformer) in run.questions.ladder.items():
        classical = run.classical[f"vigenere-{language}"]
        assert alone.cer.value == pytest.approx(classical.key_only_cer, abs=1e-5)
        assert top.cer.value == pytest.approx(classical.cer, abs=1e-5) or classical.key_found < 1
        assert transformer.cer == run.analysis.run("vigenere", language)[-1].cer
