import pytest
from rapidfuzz.distance import Levenshtein

from stages.stats.error_rates import cer
from tests.support.texts import random_texts


def test_cer_is_the_edit_distance_over_the_length_for_each_sentence():
    references, outputs = random_texts(60, 1), [*random_texts(57, 2), "", " ab ", "a  b" * 50]
    expected = [
        Levenshtein.distance(reference, output.strip()) / len(reference)
        for reference, output in zip(references, outputs, strict=True)
    ]
    assert cer(references, outputs).tolist() == pytest.approx(expected)
    assert cer(["kitten", "ab"], ["sitting", "xxxxxx"]).tolist() == [3 / 6, 3]
