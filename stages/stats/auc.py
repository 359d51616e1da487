"""The area under the ROC curve, under resamples of whole groups of examples."""

import numpy as np
from scipy.sparse import coo_array

from .bootstrap import ratio


def grouped_auc(
    scores: np.ndarray, labels: np.ndarray, groups: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """For each row of `weights`, which has a column for each group. A tie counts a half."""
    levels, ranks = np.unique(scores, return_inverse=True)
    positive, negative = (
        coo_array((counted, (ranks, groups)), (len(levels), weights.shape[1])) @ weights.T
        for counted in (labels, 1 - labels)
    )
    beaten = negative.cumsum(0) - negative / 2
    return ratio((positive * beaten).sum(0), positive.sum(0) * negative.sum(0))
