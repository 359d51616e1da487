"""Accuracies under shared resamples of each task's test examples, so differences are paired."""

import zlib
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from .. import bootstrap
from ..bootstrap import Estimate, estimate


class Scores:
    def __init__(self, correct: pd.DataFrame, resamples: int, seed: int) -> None:
        keys = zip(correct.task, correct.model, correct.condition, correct.protocol, strict=True)
        self.correct = dict(zip(keys, correct.correct, strict=True))
        self.resamples, self.seed = resamples, seed

    def has(
        self, task: str, model: str, condition: str = "none", protocol: str = "retrained"
    ) -> bool:
        return (task, model, condition, protocol) in self.correct

    def accuracy(
        self,
        task: str,
        model: str,
        condition: str = "none",
        protocol: str = "retrained",
        subset: np.ndarray | None = None,
    ) -> np.ndarray:
        """In points: on the test set, or a subset of it, and then on each resample of that."""
        right = self.correct[task, model, condition, protocol]
        right = right if subset is None else right[subset]
        seed = zlib.crc32(f"{self.seed} {task}".encode())  # tasks are resampled independently
        return 100 * bootstrap.weights(len(right), self.resamples, seed) @ right


def mean(
    measure: Callable[[str, str], np.ndarray], tasks: Iterable[str], models: Iterable[str]
) -> Estimate:
    """Of `measure(task, model)` over both. Undefined if there are none."""
    values = [measure(task, model) for task in tasks for model in models]
    return estimate(np.mean(values, axis=0) if values else np.full(2, np.nan))
