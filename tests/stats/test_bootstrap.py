import numpy as np
import pytest

from stages.stats.bootstrap import estimate, weights, with_training_draw

FOLDS = np.repeat(range(5), 60)


def test_the_variance_is_nadeau_and_bengios():
    right = np.random.default_rng(0).normal(size=300) + FOLDS / 4
    between = right.reshape(5, -1).mean(1).var(ddof=1)
    for folds, expected in ((FOLDS, between / 4), (0 * FOLDS, right.var() / 300 / 4)):
        replicates = with_training_draw(folds, 1 / 4, 20000, 0) @ right
        assert replicates[0] == pytest.approx(right.mean())
        assert replicates[1:].var() == pytest.approx(right.var() / 300 + expected, rel=0.03)


def test_intervals_cover_a_learner_that_depends_on_its_training_examples():
    """Nearest centroids in 150 dimensions, where the draw of the training examples matters."""
    rng, sides, runs = np.random.default_rng(0), np.tile([-1, 1], 150), []
    for _ in range(400):
        x = rng.normal(size=(300, 150)) + 0.025 * sides[:, None]
        sums = (x * sides[:, None]).reshape(5, 60, -1).sum(1)
        runs.append(sides * (x * (sums.sum(0) - sums)[FOLDS]).sum(1) > 0)

    def coverage(rows):
        found = [estimate(rows @ right) for right in runs]
        return np.mean([each.low <= np.mean(runs) <= each.high for each in found])

    assert coverage(weights(300, 500, 0)) < 0.92
    assert coverage(with_training_draw(FOLDS, 1 / 4, 500, 0)) >= 0.95
