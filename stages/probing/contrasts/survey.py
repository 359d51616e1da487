"""Accuracy on the ready-made tasks: over all, and by feature, part of speech and language."""

from typing import Literal

import numpy as np
import pandas as pd

from ...records.contrasts import Survey, TaskGroup
from ...records.probing import ready_task_parts
from ...stats import bootstrap
from ...stats.bootstrap import Estimate, number

FEWEST_LANGUAGES = 5  # for an interval

_KINDS: tuple[Literal["feature", "pos", "language"], ...] = ("feature", "pos", "language")


def _group(
    accuracy: pd.DataFrame, language: pd.Series, encoders: list[str], resamples: int, seed: int
) -> TaskGroup:
    """A language's tasks share sentences and a treebank, so they are resampled together."""
    groups, languages = pd.factorize(language[accuracy.index], sort=True)

    def mean(values: pd.Series) -> Estimate:
        if len(languages) < FEWEST_LANGUAGES:
            return Estimate(number(values.mean()), None, None)
        weights = bootstrap.weights(len(languages), resamples, seed)
        return bootstrap.grouped_mean(values.to_numpy(), groups, weights)

    leads = {
        own: {
            other: (accuracy[own] - accuracy[other]).round(9) for other in encoders if other != own
        }
        for own in encoders
    }
    return TaskGroup(
        tasks=len(accuracy),
        languages=len(languages),
        accuracy={model: mean(accuracy[model]) for model in accuracy.columns},
        lead={own: {key: mean(d) for key, d in rivals.items()} for own, rivals in leads.items()},
        wins={
            own: {key: int(np.sum(d > 0)) for key, d in rivals.items()}
            for own, rivals in leads.items()
        },
    )


def survey(answers: pd.DataFrame, encoders: list[str], resamples: int, seed: int) -> Survey:
    accuracy = 100 * answers.pivot_table("correct", "task", "model")[[*encoders, "majority"]]
    parts = pd.DataFrame(map(ready_task_parts, accuracy.index), accuracy.index)
    shared = parts.language, encoders, resamples, seed
    return Survey(
        _group(accuracy, *shared),
        {
            kind: {str(key): _group(own, *shared) for key, own in accuracy.groupby(parts[kind])}
            for kind in _KINDS
        },
        accuracy.round(4).to_dict("index"),
    )
