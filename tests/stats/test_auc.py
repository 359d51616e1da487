import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from stages.stats.auc import grouped_auc
from stages.stats.bootstrap import weights


def test_each_resample_is_scikit_learns_with_ties():
    rng = np.random.default_rng(0)
    labels, groups = rng.integers(2, size=400), rng.integers(30, size=400)
    scores, rows = (labels + rng.normal(size=400)).round(), weights(30, 5, 0)
    expected = [roc_auc_score(labels, scores, sample_weight=row[groups]) for row in rows]
    assert grouped_auc(scores, labels, groups, rows) == pytest.approx(expected)
