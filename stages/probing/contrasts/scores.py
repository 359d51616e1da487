"""Accuracies under shared resamples of each task's examples, so that differences are paired."""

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
    """`examples` is the table of relations, which says in which split and fold each one stands."""

    def __init__(
        self, answers: pd.DataFrame, examples: pd.DataFrame, resamples: int, seed: int
    ) -> None:
        self.correct: dict[tuple[str, Condition], np.ndarray] = {}
        self._examples = dict(list(examples.groupby(["task", "agreement"])))
        tested = {key: (own.split == "test").sum() for key, own in self._examples.items()}
        keys = ["task", *(field.name for field in fields(Condition))]
        for (task, *parts), rows in answers.groupby(keys, sort=False, dropna=False):
            values: list[Any] = [None if pd.isna(part) else part for part in parts]
            condition = Condition(*values)
            count = tested[task, condition.agreement or ""]
            self.correct[task, condition] = np.full(count, np.nan)  # where it was not asked
            self.correct[task, condition][rows.example] = rows.correct
        self.tasks = list(dict.fromkeys(task for task, _ in self.correct))
        self.conditions = list(dict.fromkeys(condition for _, condition in self.correct))
        self.resamples, self.seed = resamples, seed
        self._kept: dict[tuple[str, str, bytes], np.ndarray] = {}

    def _weights(self, task: str, agreement: str, subset: np.ndarray) -> np.ndarray:
        if (key := (task, agreement, subset.tobytes())) not in self._kept:
            whole, own = self._examples[task, ""], self._examples[task, agreement]
            tested = (whole.split == "test").sum() / whole.fold.nunique()
            folds = own.fold[own.split == "test"].to_numpy()[subset]
            seed = zlib.crc32(f"{self.seed} {task} {agreement}".encode())  # each set apart
            ratio = tested / (len(whole) - tested)
            self._kept[key] = bootstrap.with_training_draw(folds, ratio, self.resamples, seed)
        return self._kept[key]

    def accuracy(
        self, task: str, condition: Condition, subset: np.ndarray | None = None
    ) -> np.ndarray:
        """In points: on the test set, or a subset of it, and then on each resample of that."""
        right = self.correct[task, condition]
        subset = ~np.isnan(right) if subset is None else subset
        return 100 * (self._weights(task, condition.agreement or "", subset) @ right[subset])


def mean(
    measure: Callable[[str, str], np.ndarray], tasks: Iterable[str], models: Iterable[str]
) -> Estimate:
    """Of `measure(task, model)` over both. Undefined if there are none."""
    values = [measure(task, model) for task in tasks for model in models]
    return estimate(np.mean(values, axis=0) if values else np.full(2, np.nan))
