"""How many examples would decide a claim."""

import numpy as np
import pytest
from statsmodels.stats.power import NormalIndPower

from claims.intervals import Bound, Known, decide, shortfall
from stages.stats.bootstrap import Estimate


def mean_of(size, value):
    """Of numbers whose deviation is 1."""
    reach = 1.96 / size**0.5
    return Estimate(value, value - reach, value + reach)


@pytest.mark.parametrize("effect", [0.1, -0.1, 0.03])
def test_it_is_statsmodels_sample_size(effect):
    theirs = NormalIndPower().solve_power(abs(effect), alpha=0.05, power=0.8, ratio=0)
    assert 100 * Bound(mean_of(100, effect), 0).shortfall == pytest.approx(theirs, rel=0.01)


def test_a_sample_of_that_size_decides_four_times_in_five():
    size = round(100 * shortfall({"a": [Bound(mean_of(100, 0.2), -0.3, 0.3)]}))
    means = np.random.default_rng(0).normal(0.2, size**-0.5, 2000)
    verdicts = [decide({"a": [Bound(mean_of(size, mean), -0.3, 0.3)]})[0] for mean in means]
    assert verdicts.count("reproduced") / 2000 == pytest.approx(0.8, abs=0.03)


def test_all_parts_must_hold_but_one_failure_is_enough():
    near, far, against = (Bound(mean_of(100, value), 0) for value in (0.05, 0.1, -0.15))
    assert shortfall({"a": [near], "b": [far]}) == near.shortfall
    assert shortfall({"a": [near], "b": [far, against]}) == against.shortfall < far.shortfall
    assert shortfall({"a": [Known(False), Bound(mean_of(100, 1), 0)]}) is None
