import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

from stages.params.prepare import Prepare
from stages.params.reading import Params
from stages.prepare import language as preparing
from stages.prepare.corpus import Corpus
from stages.prepare.overlap import SpanIndex
from stages.prepare.splits import Splitter, static_fault
from stages.runtime.errors import UserError
from tests.support.texts import real_sentences
from tests.support.workspaces import ROOT, read_json, sentences

SETTINGS = Params.load(ROOT).get("prepare", Prepare)


def prepare(settings, identified):
    with mock.patch.object(preparing, "identifier", lambda _: lambda _: identified):
        return preparing.Preparation(
            "en", Corpus(Path("data/text/en")), None, Path(), settings, 1
        ).split()


def spans(texts, size):
    return {text[at : at + size] for text in texts for at in range(max(1, len(text) - size + 1))}


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("See www.example.org now", "URL"),
        ("1" * 20, None),
        ("1" * 21, "digits"),
        ("a, " * 8 + "b. " * 7, None),
        ("a, " * 8 + "b. " * 8, "commas and stops"),
        ("Replacements: Smith", "opening"),
    ],
)
def test_static_filters(sentence, reason):
    assert static_fault(sentence, SETTINGS) == reason


@pytest.mark.parametrize("seed", range(5))
def test_overlaps_are_those_that_sets_of_substrings_find(seed):
    rng = random.Random(seed)
    held, new = (
        ["".join(rng.choices("abc", k=rng.randint(1, 14))) for _ in range(40)] for _ in range(2)
    )
    index = SpanIndex(6)
    index.add(held[:20])
    index.add(held[20:])
    assert index.overlaps(new, False).tolist() == [
        bool(spans([text], 6) & spans(held, 6)) for text in new
    ]
    earlier = [bool(spans([text], 6) & spans(held + new[:at], 6)) for at, text in enumerate(new)]
    assert index.overlaps(new, True).tolist() == earlier


def test_a_banned_opening_matches_however_it_was_typed():
    settings = replace(SETTINGS, banned_openings=["Today’s\u00a0scores"])
    assert static_fault("Today's scores are in.", settings) == "opening"


def test_a_near_copy_of_a_held_out_sentence_is_kept_out_of_training():
    sentence = "The committee met on Tuesday to discuss the harbour's new breakwater."
    splitter = Splitter(SETTINGS, Counter())
    splitter.take([sentence], 1, hold_out=True)
    pool = [f"Yesterday, {sentence.upper()}", "Something else.", "12 34", "Это по-русски."]
    assert splitter.take(pool, None, hold_out=False) == [("Something else.", "something else")]
    assert splitter.dropped == {"overlap": 1, "no letters": 1, "script": 1}


@pytest.mark.parametrize(
    ("lines", "found", "message"),
    [
        (lambda: [], "en", "holds no text"),
        (
            lambda: real_sentences("en", 300),
            "en",
            "too few en sentences: the evaluation split needs 1000",
        ),
        (lambda: real_sentences("de", 300), "de", "should be in language en.*for de"),
        (lambda: ["Это предложение написано по-русски."], "ru", "Cyrillic script"),
    ],
)
def test_unusable_corpora(lines, found, message, here):
    Path("data/text/en").mkdir(parents=True)
    Path("data/text/en/a.txt").write_text("\n".join(lines()))
    with pytest.raises(UserError, match=message):
        prepare(SETTINGS, found)


def test_blank_lines_and_indents_change_nothing(here):
    Path("data/text/en").mkdir(parents=True)
    found = []
    for separator in ("\n", "\n\n  "):
        Path("data/text/en/a.txt").write_text(separator.join(real_sentences("en", 1500)))
        found.append(prepare(replace(SETTINGS, evaluation=30, dev=5), "en"))
    assert found[0] == found[1]
    splits, dropped = found[0]
    assert sum(map(len, splits.values())) + dropped.total() == 1500


@pytest.mark.parametrize("language", ["en", "de", "cs"])
def test_the_stage_writes_splits_that_share_no_span(language, smoke):
    train, dev, evaluation = (
        spans(sentences(smoke, language, split), 35) for split in ("train", "dev", "evaluation")
    )
    assert not (train & dev or train & evaluation or dev & evaluation)
    assert all(150 <= len(s) <= 220 for s in sentences(smoke, language, "evaluation", "original"))
    counts = read_json(smoke / "results/prepare.json")[language]
    others = counts["dropped"]["attribution"] + counts["dropped"]["not prose"]
    assert counts["read"] == len(real_sentences(language)) + others and others > 100
