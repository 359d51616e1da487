"""One task on one encoder, under both protocols.

`retrained` is Ács's: a new probe is trained on perturbed input. `frozen` is Hamerlik's: the probe
trained on clean input is tested on perturbed input.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import torch
from torch import Tensor

from ...params.probing import Classifier
from ..task_files import Example, Task
from .classifier import Features, Fitted
from .encoder import Encoder
from .perturbations import PERTURBATIONS, Shown
from .shelf import Shelf
from .subwords import Input

Perturbation = Callable[[Example, str], Shown]


def example_seed(seed: int, split: str, at: int) -> str:
    return f"{seed} {split} {at}"


class Experiment:
    """Results are (seeds, test examples) arrays of whether the probe was right."""

    def __init__(self, task: Task, encoder: Encoder, settings: Classifier, seed: int) -> None:
        self.task, self.encoder, self.settings, self.seed = task, encoder, settings, seed
        self._kept: dict[Input, Tensor] = {}

    def _inputs(self, perturbations: list[Perturbation], examples: Task) -> list[Input]:
        rows = [(part, at, each) for part, own in examples.items() for at, each in enumerate(own)]
        shown = [
            perturb(example, example_seed(self.seed, part, at))
            for perturb in perturbations
            for part, at, example in rows
        ]
        origins = [example.origin for _, _, example in rows] * len(perturbations)
        inputs = self.encoder.subwords.inputs(shown, origins)
        self.encoder.subwords.refuse_unknown_targets(inputs[: len(rows)], origins[0])
        return inputs

    @staticmethod
    def in_turn(experiments: list["Experiment"], scratch: Path) -> Iterator["Experiment"]:
        """Each with its clean input encoded. A sentence that they share is encoded once.

        They are taken out of the list, so that one's vectors are freed when its turn is over.
        """
        clean = (each._clean_inputs for each in experiments)
        inputs = list(dict.fromkeys(itertools.chain.from_iterable(clean)))
        encoded = experiments[0].encoder.stream(inputs)
        with TemporaryFile(dir=scratch) as file:
            shelf = Shelf(file, ((inputs[at], vector) for at, vector in encoded))
            while experiments:
                each = experiments.pop(0)
                each._kept = shelf.take(each._clean_inputs)
                yield each

    def encode(
        self, perturbations: list[Perturbation], examples: Task | None = None, keep: bool = False
    ) -> list[Features]:
        """The features under each perturbation, of the whole task unless `examples` are given.

        Inputs that coincide are encoded once, and with `keep` later calls find them too.
        """
        examples = examples or self.task
        return self._features(self._inputs(perturbations, examples), examples, keep)

    def _features(self, inputs: list[Input], examples: Task, keep: bool) -> list[Features]:
        new = [each for each in inputs if each not in self._kept]
        known = self._kept if keep else dict(self._kept)
        known.update(zip(new, self.encoder.vectors(new) if new else [], strict=True))
        sizes = list(map(len, examples.values()))
        return [
            dict(zip(examples, part.split(sizes), strict=True))
            for part in torch.stack([known[each] for each in inputs]).split(sum(sizes))
        ]

    def fit(self, features: Features) -> Fitted:
        return Fitted(self.task, features, self.settings, self.seed, self.encoder.device)

    @cached_property
    def _clean_inputs(self) -> list[Input]:
        return self._inputs([PERTURBATIONS["none"]], self.task)

    @cached_property
    def clean(self) -> Features:
        return self._features(self._clean_inputs, self.task, keep=True)[0]

    @cached_property
    def clean_probes(self) -> Fitted:
        return self.fit(self.clean)

    def frozen(self, features: Features) -> np.ndarray:
        return self.clean_probes.correct(self.task, features)

    def retrained(self, features: Features) -> np.ndarray:
        return self.fit(features).correct(self.task, features)
