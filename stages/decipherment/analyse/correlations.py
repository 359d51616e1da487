"""Pearson correlations with their tests."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

from ...stats.bootstrap import Estimate, estimate, ratio


def pearson(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(resamples, columns of x): r with y, NaN for a constant."""
    x, y = x - x.mean(0), (y - y.mean())[:, None]
    mean_x, mean_y = weights @ x, weights @ y
    spread = (weights @ x**2 - mean_x**2).clip(min=0) * (weights @ y**2 - mean_y**2).clip(min=0)
    r = ratio(weights @ (x * y) - mean_x * mean_y, np.sqrt(spread)).clip(-1, 1)
    return np.where((np.ptp(x, axis=0) > 0) & (np.ptp(y) > 0), r, np.nan)


def correlation(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Estimate:
    return estimate(pearson(x[:, None], y, weights)[:, 0])


def _null(size: int) -> Any:
    """The distribution of r between independent normal variables."""
    return stats.beta(size / 2 - 1, size / 2 - 1, loc=-1, scale=2)


def significant(family: Sequence[Estimate], size: int, alpha: float) -> list[bool]:
    """Whether each r differs from zero, by Bonferroni. Undefined ones count as tests too."""
    p = 2 * _null(size).sf([abs(r.value or 0) for r in family])
    return multipletests(p, alpha, "bonferroni")[0].tolist()


def detectable(size: int, alpha: float, tests: int) -> float:
    """The smallest |r| that a family of this many tests calls significant."""
    return float(_null(size).isf(alpha / tests / 2))
