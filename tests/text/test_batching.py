import pytest

from stages.text.batching import by_length
from tests.support.texts import random_texts


@pytest.mark.parametrize("budget", [1, 70, 500])
def test_batches_hold_each_item_once_within_the_budget(budget):
    texts = random_texts(200)
    batches = list(by_length(texts, len, budget))
    assert sorted(text for batch, _ in batches for text in batch) == sorted(texts)
    for batch, width in batches:
        assert width == max(map(len, batch)) and (len(batch) == 1 or len(batch) * width <= budget)
