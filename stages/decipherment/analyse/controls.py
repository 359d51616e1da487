"""Controls that the thesis lacks: a planted signal, the noise ceiling and the length artefact."""

import numpy as np
import pandas as pd

from ...records.analysis import LengthArtefact
from ...stats.bootstrap import Estimate, estimate, ratio
from .correlations import correlation, pearson


def plant(y: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """y plus a sum of two properties with twice its spread, so that they explain about 80%."""

    def standard(values: np.ndarray) -> np.ndarray:
        return (values - values.mean()) / (values.std() or 1)

    return y + 2 * y.std() * standard(standard(first) + standard(second))


def by_draw(errors: pd.DataFrame) -> np.ndarray:
    """(sentences, draws) of CER, for the sentences that every draw has."""
    return errors.pivot(index="sentence", columns="draw", values="cer").dropna().to_numpy()


def ceiling(draws: np.ndarray, weights: np.ndarray) -> Estimate:
    """The share of variance that lies between sentences, from (sentences, draws) of CER.

    It is the intraclass correlation of a one-way random-effects model. The variance of the
    sentences' means is too large by the within variance over the number of draws, which is taken
    off; so an estimate near zero may be negative.
    """
    size, count = draws.shape
    means = draws.mean(1) - draws.mean()
    within = weights @ draws.var(1, ddof=1)
    between = (weights @ means**2 - (weights @ means) ** 2) * size / (size - 1) - within / count
    return estimate(ratio(between, between + within))


def length_artefact(errors: pd.DataFrame, weights: np.ndarray) -> LengthArtefact:
    """r(length, CER) for text unrelated to the reference, and with the output's length fixed."""
    lengths, written = errors.length.to_numpy(float), errors.output_length.to_numpy(float)
    direct, with_written = pearson(
        np.stack([lengths, written], 1), errors.cer.to_numpy(), weights
    ).T
    # A model that never stops has one output length, which then explains nothing.
    with_written = np.nan_to_num(with_written)
    between = np.nan_to_num(pearson(written[:, None], lengths, weights)[:, 0])
    spread = np.sqrt((1 - with_written**2) * (1 - between**2))
    return LengthArtefact(
        output_length=estimate(weights @ written),
        unrelated_text=correlation(lengths, errors.unrelated_cer.to_numpy(), weights),
        given_output_length=estimate(ratio(direct - with_written * between, spread)),
        cut_to_reference=correlation(lengths, errors.cut_cer.to_numpy(), weights),
    )
