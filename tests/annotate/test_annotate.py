from collections import Counter

import numpy as np
import pandas as pd
import pytest
import spacy
import torch
from scipy.spatial.distance import jensenshannon
from spacy.tokens import Doc
from transformers import GPT2LMHeadModel

from benchmarks.inputs import originals
from stages.annotate.main import defined_properties
from stages.annotate.nametag import count_entities
from stages.annotate.perplexity import LanguageModel
from stages.annotate.properties import properties
from stages.annotate.readings import tree_depth
from stages.fetch.hub import locate
from stages.model.devices import pick_dtype
from stages.params.annotate import Annotate, NameTag
from stages.params.compute import Compute
from stages.params.reading import Params
from stages.runtime.errors import UserError
from stages.text.alphabet import normalise
from tests.support.nametag import StandIn
from tests.support.texts import random_texts, real_sentences
from tests.support.workspaces import ROOT


def readings(texts, tags=None):
    return pd.DataFrame(
        {
            "text": texts,
            "tags": tags or texts,
            "depth": 1,
            "entities": 0,
            "tokens": 2,
            "perplexity": 1.0,
        }
    )


@pytest.mark.parametrize(
    ("name", "split", "order"),
    [
        ("char_jsd", list, 1),
        ("char_bigram_jsd", list, 2),
        ("pos_jsd", str.split, 1),
        ("pos_bigram_jsd", str.split, 2),
    ],
)
def test_divergences_are_the_square_of_scipys_distance(name, split, order):
    texts = [text for text in random_texts(40) if " " in text]
    counts = [
        Counter(zip(*(split(text)[at:] for at in range(order)), strict=False)) for text in texts
    ]
    pooled = sum(counts, Counter())
    expected = [
        jensenshannon([own[gram] for gram in pooled], list(pooled.values())) ** 2 for own in counts
    ]
    assert properties(readings(texts))[name].tolist() == pytest.approx(expected, abs=1e-9)


def test_shares_on_paper_and_an_empty_line():
    table = properties(readings(["jazz eee x", ""]))
    columns = ["length", "space_share", "e_share", "jqxz_share", "gpt2_tokens_per_char"]
    assert table[columns].iloc[0].tolist() == [10, 0.2, 0.3, 0.4, 0.2]
    assert table[["char_jsd", "pos_bigram_jsd", "e_share"]].iloc[1].isna().all()


def test_a_property_that_is_never_defined_stops_the_run_unless_it_is_left_out():
    table = readings(["one two", "three four"]).assign(entities=np.nan)
    with pytest.raises(UserError, match=r"entities is undefined for every cs .*leave_out"):
        defined_properties(table, "cs", [])
    assert defined_properties(table, "cs", ["entities"]).shape == (2, 11)


def test_depth_counts_the_root_and_takes_the_deepest_tree():
    doc = Doc(
        spacy.blank("en").vocab,
        list("abcde"),
        heads=[0, 0, 2, 2, 3],
        deps=["ROOT", "x", "ROOT", "x", "x"],
    )
    assert (tree_depth(doc[:2]), tree_depth(doc)) == (2, 3)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-4), (torch.bfloat16, 0.01)])
def test_perplexity_is_that_of_gpt2_on_one_sentence_in_fp32(dtype, tolerance):
    if dtype not in (torch.float32, pick_dtype(Compute(), torch.device("cpu"))):
        pytest.skip("this CPU has no bf16, and takes minutes to imitate it")
    folder = locate(Params.load(ROOT).get("annotate", Annotate).language_model)
    texts = [
        normalise(s, 200)
        for name in ("en", "de", "cs")
        for s in [s for s in real_sentences(name, 300) if len(s) > 150][:4]
    ]
    # With the first block in bf16, these two are over 1% off.
    texts += [normalise(originals(70)[at], 200) for at in (32, 69)]
    stock = GPT2LMHeadModel.from_pretrained(folder)
    model = LanguageModel(folder, torch.device("cpu"), dtype)
    tokens = model.tokenizer(texts)["input_ids"]
    with torch.no_grad():
        expected = [
            stock(ids := torch.tensor([own]), labels=ids).loss.exp().item() for own in tokens
        ]
    assert model.perplexities(tokens).tolist() == pytest.approx(expected, rel=tolerance)
    assert np.isnan(model.perplexities([[], [5]])).all()


SENTENCES = [["Václav", "Havel", "žil", "v", "Praze"], ["nic", "tu", "není"], ["Brno"]] * 5


@pytest.mark.usefixtures("no_waiting")
def test_nametag_outlasts_faults_splits_large_requests_and_asks_once(serve, tmp_path):
    server = StandIn(["error", "invalid", "cut"], most_bytes=220)
    service = NameTag(serve(server), "czech-1", batch=7)
    assert count_entities(SENTENCES, service, tmp_path) == [2, 0, 1] * 5
    answered = server.answered
    assert server.refused and not server.faults
    assert count_entities(SENTENCES, service, tmp_path) == [2, 0, 1] * 5
    assert server.answered == answered


@pytest.mark.usefixtures("no_waiting")
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((500, b""), "500"),
        ((413, b""), "413"),
        ((200, b'{"model": "newer", "result": ""}'), "newer, not czech-1"),
    ],
)
def test_nametag_failures(reply, message, serve, tmp_path):
    with pytest.raises(UserError, match=message):
        count_entities(SENTENCES, NameTag(serve(lambda *_: reply), "czech-1"), tmp_path)
    assert not list(tmp_path.iterdir())
