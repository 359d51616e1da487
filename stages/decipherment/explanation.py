"""The thesis's analysis of the errors of any system that writes text."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from ..params.analyse import Analyse
from ..records.analysis import Cell, CellId
from ..stats.error_rates import cer, wer
from .analyse.cells import Analyst
from .analyse.study import with_tests
from .decipherments import length_controls

Metric = Literal["cer", "wer"]


@dataclass(frozen=True)
class Explanation:
    metric: Metric
    properties: pd.DataFrame
    errors: pd.DataFrame  # a row for each set of outputs (`draw`) and sentence
    cell: Cell  # in which `cer` stands for the metric
    shap: pd.DataFrame
    alpha: float


def explain(
    references: list[str],
    outputs: list[list[str]],
    properties: pd.DataFrame,
    metric: Metric,
    settings: Analyse,
    seed: int,
) -> Explanation:
    """The first set of outputs is analysed, and all of them together give the ceiling."""
    rate, sentences, lengths = (
        {"cer": cer, "wer": wer}[metric],
        range(len(references)),
        list(map(len, references)),
    )
    draws = [
        pd.DataFrame({"sentence": sentences, "draw": at, "cer": rate(references, own)})
        for at, own in enumerate(outputs)
    ]
    draws[0] = draws[0].assign(
        length=lengths,
        output_length=list(map(len, outputs[0])),
        **length_controls(references, sentences, outputs[0], max(lengths), rate),
    )
    errors, id = pd.concat(draws), CellId("other", "", "", seed, 0, 0)
    cell, shap = Analyst(id, properties, errors, settings, seed, first=True, last=True).analyse()
    (cell,) = with_tests([cell], len(references), settings.alpha)
    return Explanation(metric, properties, errors, cell, shap, settings.alpha)
