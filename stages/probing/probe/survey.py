"""Many ready-made tasks on one encoder, for `cipherlens probe` and for `data.ready_tasks`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from ...model.devices import share_cores
from ...params.compute import Compute
from ...params.probing import Classifier
from ...records import storage
from ...records.probing import Protocol, Score
from ..task_files import read_task, seen_in_training, tested
from .answers import TABLE
from .encoder import load_encoder
from .experiment import Experiment
from .perturbations import PERTURBATIONS

SCORES = "scores.json"

_TOGETHER = 16  # tasks in a group at most, which bounds the file of their vectors


def groups(tasks: dict[str, Path]) -> dict[str, dict[str, Path]]:
    """Tasks whose folders have one name are one language's, and share sentences. Largest first."""
    by_language: dict[str, list[str]] = {}
    for name, folder in tasks.items():
        by_language.setdefault(folder.name, []).append(name)
    return {
        f"{language}-{at + 1}": {name: tasks[name] for name in names[start:][:_TOGETHER]}
        for language, names in sorted(by_language.items(), key=lambda pair: -len(pair[1]))
        for at, start in enumerate(range(0, len(names), _TOGETHER))
    }


def scores(experiment: Experiment, names: list[str], protocol: Protocol) -> Iterator[Score]:
    """Without perturbation, and then under each that is named."""
    task, clean = experiment.task, experiment.frozen(experiment.clean)
    seen = seen_in_training(task)
    for name in ["none", *names]:
        if name == "none":
            right = clean
        elif protocol == "frozen":
            right = experiment.frozen(*experiment.encode([PERTURBATIONS[name]], tested(task)))
        else:
            right = experiment.retrained(*experiment.encode([PERTURBATIONS[name]]))
        effect = 1 - right.mean() / clean.mean() if clean.any() else None
        deviation = right.mean(1).std(ddof=min(1, len(right) - 1))
        yield Score(name, protocol, right.mean(), deviation, effect, right.shape[1], *seen)


def answer_rows(task: str, right: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"task": task, "example": range(right.shape[1]), "correct": right.mean(0)})


@dataclass(frozen=True)
class Surveyor:
    """One of the `groups`. It leaves each task's scores, and its answers on clean input."""

    tasks: dict[str, Path]
    encoder: Path
    layer: int | None
    subword: Literal["first", "last"]
    classifier: Classifier
    compute: Compute
    seed: int
    perturbations: list[str] = field(default_factory=list)
    protocol: Protocol = "retrained"
    workers: int = field(default=1, compare=False)

    def __call__(self, folder: Path) -> None:
        share_cores(self.workers)
        encoder = load_encoder(self.encoder, self.compute, self.layer, self.subword)
        left = [
            Experiment(read_task(path), encoder, self.classifier, self.seed)
            for path in self.tasks.values()
        ]
        found, answers = {}, []
        for name, experiment in zip(self.tasks, Experiment.in_turn(left, folder), strict=True):
            found[name] = list(scores(experiment, self.perturbations, self.protocol))
            answers.append(answer_rows(name, experiment.frozen(experiment.clean)))
        storage.write(folder / SCORES, found)
        storage.write_table(folder / TABLE, pd.concat(answers))
