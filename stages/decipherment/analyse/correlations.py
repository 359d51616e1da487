"""Pearson correlations with their tests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests

from ...records.analysis import Correlation
from ...stats.bootstrap import Estimate, estimate, number, ratio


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


def robust_p(x: np.ndarray, y: np.ndarray) -> float | None:
    """Of the slope of y on x, by HC3 errors, which one far sentence cannot make small."""
    if not (np.ptp(x) and np.ptp(y)):
        return None
    with np.errstate(divide="ignore", invalid="ignore"):
        design = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()])
        return number(OLS(y, design).fit(cov_type="HC3", use_t=True).pvalues[1])


def tested(family: Sequence[Correlation], size: int, alpha: float) -> list[Correlation]:
    """With Bonferroni's correction. Undefined ones count as tests too."""
    normal = 2 * _null(size).sf([abs(r.value or 0) for r in family])
    robust = [1 if r.robust_p is None else r.robust_p for r in family]
    rejected = (multipletests(p, alpha, "bonferroni")[0].tolist() for p in (normal, robust))
    return [
        replace(r, thesis_test=own, significant=own and also and (r.low or 0) * (r.high or 0) > 0)
        for r, own, also in zip(family, *rejected, strict=True)
    ]


def detectable(size: int, alpha: float, tests: int) -> float:
    """The smallest |r| that a family of this many tests calls significant."""
    return float(_null(size).isf(alpha / tests / 2))
