"""Percentile bootstrap intervals. A resample is a row of weights, so a mean is a matrix product."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. None is undefined, as a correlation with a constant is."""

    value: float | None
    low: float | None
    high: float | None


def largest(estimates: Mapping[str, Estimate]) -> str:
    """The name of the largest. One that is undefined is taken only if all are."""
    values = {name: -np.inf if e.value is None else e.value for name, e in estimates.items()}
    return max(values, key=values.__getitem__)


@lru_cache(maxsize=32)
def weights(size: int, resamples: int, seed: int) -> np.ndarray:
    """(1 + resamples, size), each row summing to 1. Row 0 is the sample itself."""
    rng = np.random.default_rng([seed, size])
    rows = np.full((1 + resamples, size), 1 / size)
    for row in rows[1:]:
        row *= np.bincount(rng.integers(size, size=size), minlength=size)
    return rows


def with_training_draw(folds: np.ndarray, ratio: float, resamples: int, seed: int) -> np.ndarray:
    """`weights` for a model's test examples, widened for the draw of its training examples.

    Nadeau and Bengio (2003) add `ratio`, of a round's test examples to its others, times the
    variance of one round's score. With several folds that variance is measured between them. With
    one it is taken to be that of the test examples alone.
    """
    rows = weights.__wrapped__(len(folds), resamples, seed)
    members = folds == np.unique(folds)[:, None]
    if len(members) == 1:
        return rows[0] + (rows - rows[0]) * (1 + ratio) ** 0.5
    means = members / members.sum(1, keepdims=True)
    shocks = np.random.default_rng([seed, 0]).normal(size=(resamples, len(means)))
    rows[1:] += (ratio / (len(means) - 1)) ** 0.5 * shocks @ (means - means.mean(0))
    return rows


def number(value: float) -> float | None:
    """Six digits, which is what a rerun can be held to, or None if not finite."""
    return float(f"{value:.6g}") if np.isfinite(value) else None


def estimate(replicates: np.ndarray) -> Estimate:
    """From a statistic under each row of `weights`."""
    finite = replicates[1:][np.isfinite(replicates[1:])]
    if not np.isfinite(replicates[0]) or len(finite) < 0.95 * (len(replicates) - 1):
        return Estimate(number(replicates[0]), None, None)
    low, high = np.percentile(finite, [2.5, 97.5])
    return Estimate(number(replicates[0]), number(low), number(high))


def grouped_mean(values: np.ndarray, groups: np.ndarray, rows: np.ndarray) -> Estimate:
    """The mean of all values, when whole groups are resampled.

    `groups` numbers each value's group from 0, and `rows` are the `weights` of the groups.
    """
    return estimate(rows @ np.bincount(groups, values) / (rows @ np.bincount(groups)))


def ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """NaN where `bottom` is zero but for rounding."""
    return top / np.where(np.abs(bottom) > 1e-12, bottom, np.nan)
