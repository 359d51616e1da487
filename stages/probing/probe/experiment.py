"""One task on one encoder, under both protocols.

`retrained` is Ács's: a new probe is trained on perturbed input. `frozen` is Hamerlik's: the probe
trained on clean input is tested on perturbed input.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from ...params.probing import Classifier
from ..task_files import SPLITS, Example, Task
from .classifier import Probes, correct, fit
from .encoder import Encoder
from .perturbations import PERTURBATIONS, Shown

Perturbation = Callable[[Example, str], Shown]
Features = dict[str, Tensor]  # by split, (examples, layers, width)


def example_seed(seed: int, split: str, at: int) -> str:
    return f"{seed} {split} {at}"


def label_ids(task: Task, device: torch.device) -> dict[str, Tensor]:
    labels = sorted({example.label for example in task["train"]})
    return {
        split: torch.tensor([labels.index(example.label) for example in examples], device=device)
        for split, examples in task.items()
    }


def fitted(x: Features, y: dict[str, Tensor], settings: Classifier, seed: int) -> Probes:
    _, layers, width = x["train"].shape
    probes = Probes(layers, width, int(y["train"].max()) + 1, settings, seed).to(y["train"].device)
    fit(probes, (x["train"], y["train"]), (x["dev"], y["dev"]), settings, seed)
    return probes


class Experiment:
    """Results are (seeds, test examples) arrays of whether the probe was right."""

    def __init__(self, task: Task, encoder: Encoder, settings: Classifier, seed: int) -> None:
        self.task, self.encoder, self.settings, self.seed = task, encoder, settings, seed
        self.labels = label_ids(task, encoder.device)

    def encode(self, perturbations: list[Perturbation], splits: Iterable[str]) -> list[Features]:
        """The features under each perturbation. Inputs that coincide are encoded once."""
        sizes = {split: len(self.task[split]) for split in splits}
        rows = [(split, at, self.task[split][at]) for split in sizes for at in range(sizes[split])]
        shown = [
            perturb(example, example_seed(self.seed, split, at))
            for perturb in perturbations
            for split, at, example in rows
        ]
        origins = [example.origin for _, _, example in rows] * len(perturbations)
        inputs = self.encoder.subwords.inputs(shown, origins)
        self.encoder.subwords.refuse_unknown_targets(inputs[: len(rows)], origins[0])
        vectors = self.encoder.vectors(inputs)
        return [
            dict(zip(sizes, part.split(list(sizes.values())), strict=True))
            for part in vectors.split(len(rows))
        ]

    def _ready(self, features: Features) -> Features:
        return {split: x.to(self.encoder.device, torch.float32) for split, x in features.items()}

    @cached_property
    def clean(self) -> Features:
        return self.encode([PERTURBATIONS["none"]], SPLITS)[0]

    @cached_property
    def _clean_probes(self) -> Probes:
        return fitted(self._ready(self.clean), self.labels, self.settings, self.seed)

    def frozen(self, features: Features) -> np.ndarray:
        test = self._ready({"test": features["test"]})["test"]
        return correct(self._clean_probes, test, self.labels["test"])

    def retrained(self, features: Features) -> np.ndarray:
        x = self._ready(features)
        return correct(
            fitted(x, self.labels, self.settings, self.seed), x["test"], self.labels["test"]
        )
