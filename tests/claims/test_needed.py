"""How many examples would decide a claim."""

import numpy as np
import pytest
from statsmodels.stats.power import NormalIndPower

from claims.intervals import Bound, Known, decide, shortfall, times_to_clear_zero
from claims.judge import CLAIMS, needed
from stages.records.reference import references
from stages.records.run import load
from stages.stats.bootstrap import Estimate
from tests.support.workspaces import ROOT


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
    assert shortfall({"a": [Known(False, shortfall=9e3)], "b": [near]}) == 9e3


def test_a_score_that_catches_up_clears_zero_four_times_in_five():
    times = times_to_clear_zero(mean_of(400, -0.2), 0.05)
    size, true = 400 * times, 0.05 - 0.25 / times**0.5
    means = np.random.default_rng(0).normal(true, size**-0.5, 2000)
    cleared = [Bound(mean_of(size, mean), 0).holds for mean in means]
    assert np.mean(cleared) == pytest.approx(0.8, abs=0.03)
    assert times_to_clear_zero(mean_of(400, -0.2), 0) == np.inf


@pytest.mark.parametrize("root", [ROOT, *references(ROOT)], ids=lambda root: root.name)
def test_each_open_claim_of_a_committed_run_says_what_would_decide_it(root):
    run = load(root)
    left = [
        each.id for each in run.verdicts.claims if each.judged and each.verdict == "inconclusive"
    ]
    assert [claim.id for claim in CLAIMS if needed(claim, run)] == left
