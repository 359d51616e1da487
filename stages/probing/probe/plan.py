"""Everything that the study measures for one task and one encoder."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np

from ...model.devices import share_cores
from ...params.compute import Compute
from ...params.probing import Classifier
from ...records.probing import AGREEMENT, Condition, Fresh
from ..task_files import Task, read_sets, tested
from .answers import Answers, write_answers
from .classifier import Features, Fitted
from .encoder import load_encoder
from .experiment import Experiment
from .perturbations import PERTURBATIONS, coalition, path_and_target

# What one unit measures. The two that cost most stand apart, so that they can share the cores.
Measures = Literal[
    "clean", "embeddings", "shuffled", "masked", "perturbations", "three players", "nine players"
]

# The whole three-player coalition is the clean input, and the one without the target is TARG.
_KNOWN_COALITIONS: dict[str | None, int] = {"none": 0b111, "TARG": 0b101}
_ALL = [name for name in PERTURBATIONS if name != "none"]
_COALITIONS_AT_ONCE = 32
_INNER_PLAYERS = 0b000111100


def _under(
    condition: Condition, experiment: Experiment, probes: Fitted, examples: Task, x: Features
) -> Iterator[Answers]:
    """`probes` are those that were retrained for the condition."""
    yield condition, probes.correct(examples, x)
    yield replace(condition, protocol="frozen"), experiment.clean_probes.correct(examples, x)


def _perturbed(
    model: Condition, names: list[str], experiment: Experiment, agreement: dict[str, Task]
) -> Iterator[Answers]:
    task, retrained = experiment.task, {}
    yield from _under(model, experiment, experiment.clean_probes, task, experiment.clean)
    encoded = experiment.encode([PERTURBATIONS[name] for name in names], keep=True) if names else []
    for name, x in zip(names, encoded, strict=True):
        retrained[name] = experiment.fit(x)
        yield from _under(replace(model, perturbation=name), experiment, retrained[name], task, x)
    for relation, examples in agreement.items():
        both = {
            "TARG": PERTURBATIONS["TARG"],
            "DEPR+TARG": path_and_target(AGREEMENT[relation].relation),
        }
        encoded = experiment.encode(list(both.values()), examples, keep=True)
        for name, x in zip(both, encoded, strict=True):
            condition = replace(model, perturbation=name, agreement=relation)
            yield from _under(condition, experiment, retrained[name], examples, x)


def _three_players(model: str, experiment: Experiment) -> Iterator[Answers]:
    for members in sorted(set(range(8)) - set(_KNOWN_COALITIONS.values())):
        (features,) = experiment.encode([coalition(3, members)])
        yield Condition.in_game(model, 3, members), experiment.retrained(features)


def _nine_players(model: str, experiment: Experiment, per_fold: int | None) -> Iterator[Answers]:
    parts = tested(experiment.task)
    played = {part: examples[:per_fold] for part, examples in parts.items()}
    asked = np.concatenate([np.arange(len(parts[part])) < len(played[part]) for part in parts])
    # A group differs in the outer players, which a sentence often lacks: its inputs then coincide.
    coalitions = sorted(range(512), key=lambda members: members & _INNER_PLAYERS)
    for start in range(0, len(coalitions), _COALITIONS_AT_ONCE):
        group = coalitions[start : start + _COALITIONS_AT_ONCE]
        shown = [coalition(9, members) for members in group]
        for members, x in zip(group, experiment.encode(shown, played), strict=True):
            right = np.full((experiment.settings.seeds, len(asked)), np.nan)
            right[:, asked] = experiment.clean_probes.correct(played, x)
            yield Condition.in_game(model, 9, members), right


@dataclass(frozen=True)
class Prober:
    task: Path
    name: str  # of the encoder
    encoder: Path
    fresh: Fresh | None
    measures: Measures
    layer: int | None
    subword: Literal["first", "last"]
    classifier: Classifier
    compute: Compute
    seed: int
    per_fold: int | None = None  # of the nine-player game
    workers: int = field(default=1, compare=False)

    def _experiment(self, task: Task, layer: int | None) -> Experiment:
        encoder = load_encoder(
            self.encoder, self.compute, layer, self.subword, self.fresh, self.seed
        )
        return Experiment(task, encoder, self.classifier, self.seed)

    def _layers(self, experiment: Experiment, count: int | None = None) -> Iterator[Answers]:
        if self.layer is not None:
            experiment = self._experiment(experiment.task, None)
        for layer in range(next(iter(experiment.clean.values())).shape[1])[:count]:
            features = {part: x[:, [layer]] for part, x in experiment.clean.items()}
            yield Condition(self.name, layer=layer), experiment.retrained(features)

    def _answers(self) -> Iterator[Answers]:
        agreement = read_sets(self.task)
        experiment = self._experiment(agreement.pop(""), self.layer)
        model = Condition(self.name, self.fresh)
        match self.measures:
            case "three players":
                yield from _three_players(self.name, experiment)
            case "nine players":
                yield from _nine_players(self.name, experiment, self.per_fold)
            case "embeddings":
                yield from self._layers(experiment, 1)
            case "clean" | "shuffled" | "masked":
                names = {"clean": [], "shuffled": ["PERMUTE"], "masked": _ALL}[self.measures]
                yield from _perturbed(model, names, experiment, {})
            case "perturbations":
                for condition, right in _perturbed(model, _ALL, experiment, agreement):
                    yield condition, right
                    members = _KNOWN_COALITIONS.get(condition.perturbation)
                    if members and condition.protocol == "retrained" and not condition.agreement:
                        yield Condition.in_game(self.name, 3, members), right
        if self.measures == "perturbations":
            yield from self._layers(experiment)

    def __call__(self, folder: Path) -> None:
        share_cores(self.workers)
        write_answers(folder, self._answers())
