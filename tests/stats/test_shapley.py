import itertools

import numpy as np
import pytest

from stages.stats.shapley import shapley_values


def test_shapley_values_of_known_games():
    glove = [float(members & 4 > 0 and members & 3 > 0) for members in range(8)]
    assert shapley_values(np.array(glove)) == pytest.approx([1 / 6, 1 / 6, 2 / 3])
    additive = [sum(at for at in range(9) if members >> at & 1) for members in range(512)]
    assert shapley_values(np.array(additive)) == pytest.approx(range(9))


def test_shapley_values_are_mean_contributions_over_all_orders():
    worth, total = np.random.default_rng(0).random(32), np.zeros(5)
    for order in itertools.permutations(range(5)):
        members = 0
        for player in order:
            total[player] += worth[members | 1 << player] - worth[members]
            members |= 1 << player
    assert shapley_values(worth) == pytest.approx(total / 120)
