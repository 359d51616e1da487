"""Accuracies under shared resamples of each task's test examples, so differences are paired."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from ...records.probing import Condition
from ...stats import bootstrap
from ...stats.bootstrap import Estimate, estimate


class Scores:
    def __init__(self, answers: pd.DataFrame, resamples: int, seed: int) -> None:
        self.correct: dict[tuple[str, Condition], np.ndarray] = {}
        keys = ["task", *(field.name for field in fields(Condition))]
        for (task, *parts), rows in answers.groupby(keys, sort=False, dropna=False):
            values: list[Any] = [None if pd.isna(part) else part for part in parts]
            self.correct[task, Condition(*values)] = rows.sort_values("example").correct.to_numpy()
        self.tasks = list(dict.fromkeys(task for task, _ in self.correct))
        self.conditions = list(dict.fromkeys(condition for _, condition in self.correct))
        self.resamples, self.seed = resamples, seed

    def accuracy(
        self, task: str, condition: Condition, subset: np.ndarray | None = None
    ) -> np.ndarray:
        """In points: on the test set, or a subset of it, and then on each resample of that."""
        right = self.correct[task, condition]
        right = right if subset is None else right[subset]
        seed = zlib.crc32(f"{self.seed} {task}".encode())  # tasks are resampled independently
        return 100 * bootstrap.weights(len(right), self.resamples, seed) @ right


def mean(
    measure: Callable[[str, str], np.ndarray], tasks: Iterable[str], models: Iterable[str]
) -> Estimate:
    """Of `measure(task, model)` over both. Undefined if there are none."""
    values = [measure(task, model) for task in tasks for model in models]
    return estimate(np.mean(values, axis=0) if values else np.full(2, np.nan))
