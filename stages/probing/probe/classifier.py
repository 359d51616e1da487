"""The probe, with all its seeds as one batched model, and training with early stopping."""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ...model.dropout import dropout_mask
from ...params.probing import Classifier
from ..task_files import Example, Task, rounds

Features = dict[str, Tensor]  # by split or fold, (examples, layers, width)

_WINDOWS = 2**20


@lru_cache(maxsize=1)
def _long_mask(widest: int, rate: float, dtype: torch.dtype, device: torch.device) -> Tensor:
    """Each step's dropout is a random window on this: drawing anew takes a third of a step."""
    like = torch.empty(widest + _WINDOWS, dtype=dtype, device=device)
    return dropout_mask(like, rate, np.random.default_rng(0))


class Probes(nn.Module):
    """Seeds differ in their initial weights and dropout, and see batches in one order."""

    def __init__(
        self, layers: int, width: int, classes: int, settings: Classifier, seed: int
    ) -> None:
        super().__init__()
        self.rate, self.rng = settings.dropout, np.random.default_rng(seed)
        self.widest = settings.batch * settings.seeds * max(width, settings.hidden)
        self.mix = nn.Parameter(torch.zeros(settings.seeds, layers))
        self.weights, self.biases = nn.ParameterList(), nn.ParameterList()
        for before, after in itertools.pairwise(filter(None, (width, settings.hidden, classes))):
            for group, rows in ((self.weights, before), (self.biases, 1)):
                drawn = self.rng.uniform(-1, 1, (settings.seeds, rows, after)) / before**0.5
                group.append(torch.from_numpy(drawn).float())  # as nn.Linear starts

    def mask(self, like: Tensor) -> Tensor:
        """Of dropout, for at most one batch."""
        start = self.rng.integers(_WINDOWS)
        whole = _long_mask(self.widest, self.rate, like.dtype, like.device)
        return whole[start : start + like.numel()].view(like.shape)

    def forward(self, x: Tensor) -> Tensor:
        """(seeds, examples, classes) from (examples, layers, width).

        The wide products, of the mix and the first layer, are taken in the type of `x`.
        """
        if x.shape[1] == 1:
            x = x.expand(-1, len(self.mix), -1)
        else:
            x = torch.bmm(self.mix.softmax(1).to(x.dtype).expand(len(x), -1, -1), x)
        dropping = self.training and self.rate > 0
        for depth, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            x = x.transpose(0, 1).relu() if depth else x  # (examples, seeds, units)
            x = self.mask(x) * x if dropping else x
            x = torch.bmm(x.transpose(0, 1), weight.to(x.dtype))
            x = bias.add(x, alpha=1 / (1 - self.rate) if dropping else 1)
        return x


def _losses(logits: Tensor, labels: Tensor) -> Tensor:
    return F.cross_entropy(logits.mT, labels.expand(len(logits), -1), reduction="none").mean(1)


def fit(
    model: nn.Module,
    train: tuple[Any, Tensor],
    dev: tuple[Any, Tensor],
    settings: Classifier,
    seed: int,
) -> None:
    """Leave each seed at its best dev epoch: the most accurate, and of those the lowest in loss.

    A seed stops once neither its dev loss nor its dev accuracy has improved for `patience` epochs.
    A model of several seeds has them along the first axis of its logits and of every parameter.
    """
    (x, y), rng = train, np.random.default_rng(seed)
    optimiser = torch.optim.Adam(model.parameters(), settings.rate, fused=True)
    best = [weight.detach().clone() for weight in model.parameters()]
    lowest = kept_loss = np.array(np.inf)
    highest, waited = np.array(-1.0), np.array(0)
    for _ in range(settings.most_epochs):
        model.train()
        for rows in torch.from_numpy(rng.permutation(len(y))).split(settings.batch):
            optimiser.zero_grad()
            _losses(model(x.index_select(0, rows.to(y.device))), y[rows]).sum().backward()
            optimiser.step()
        with torch.no_grad():
            logits = model.eval()(dev[0])
            loss = _losses(logits, dev[1]).cpu().numpy()
            accuracy = (logits.argmax(2) == dev[1]).float().mean(1).cpu().numpy()
            running = waited < settings.patience
            better = running & ((accuracy > highest) | ((accuracy == highest) & (loss < kept_loss)))
            for at in np.flatnonzero(better):
                for kept, weight in zip(best, model.parameters(), strict=True):
                    part = at if len(better) > 1 else ...
                    kept[part] = weight[part]
        waited = np.where(running & ((loss < lowest) | (accuracy > highest)), 0, waited + 1)
        kept_loss = np.where(better, loss, kept_loss)
        lowest, highest = np.minimum(lowest, loss), np.maximum(highest, accuracy)
        if (waited >= settings.patience).all():
            break
    with torch.no_grad():
        for kept, weight in zip(best, model.parameters(), strict=True):
            weight.copy_(kept)


@torch.no_grad()
def correct(model: nn.Module, x: Any, y: Tensor) -> np.ndarray:
    """(seeds, examples): whether each is right."""
    return (model.eval()(x).argmax(2) == y).cpu().numpy()


def label_ids(examples: list[Example], labels: list[str]) -> Tensor:
    return torch.tensor([labels.index(example.label) for example in examples])


def labels_of(task: Task) -> list[str]:
    return sorted({example.label for examples in task.values() for example in examples})


class Fitted:
    """The probes of each round of a task, by the part that they are tested on."""

    def __init__(
        self, task: Task, x: Features, settings: Classifier, seed: int, device: torch.device
    ) -> None:
        self.labels, self.device, self.probes = labels_of(task), device, {}
        for at, each in enumerate(rounds(task)):
            train, dev = (self._joined(task, x, parts) for parts in (each.train, [each.dev]))
            _, layers, width = train[0].shape
            probes = Probes(layers, width, len(self.labels), settings, seed + at).to(device)
            fit(probes, train, dev, settings, seed + at)
            self.probes[each.test] = probes

    def _joined(self, examples: Task, x: Features, parts: Sequence[str]) -> tuple[Tensor, Tensor]:
        y = label_ids([example for part in parts for example in examples[part]], self.labels)
        return torch.cat([x[part] for part in parts]).to(self.device), y.to(self.device)

    def correct(self, examples: Task, x: Features) -> np.ndarray:
        """(seeds, examples), over those of the parts that are tested."""
        parts = [part for part in self.probes if part in examples]
        return np.hstack([correct(self.probes[p], *self._joined(examples, x, [p])) for p in parts])
