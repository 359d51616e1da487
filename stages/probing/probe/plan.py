"""Everything that the study measures for one task and one encoder."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from ...model.devices import pick_device, pick_dtype, share_cores
from ...params.compute import Compute
from ...params.probing import Classifier
from ...records.probing import Condition, Fresh
from ..task_files import SPLITS, read_task
from .answers import Answers, write_answers
from .encoder import Encoder
from .experiment import Experiment
from .perturbations import PERTURBATIONS, coalition

# The whole three-player coalition is the clean input, and the one without the target is TARG.
_KNOWN_COALITIONS: dict[str | None, int] = {"none": 0b111, "TARG": 0b101}
_COALITIONS_AT_ONCE = 32
_INNER_PLAYERS = 0b000111100


def _perturbed(model: Condition, names: list[str], experiment: Experiment) -> Iterator[Answers]:
    clean = experiment.frozen(experiment.clean)
    yield from ((model, clean), (replace(model, protocol="frozen"), clean))
    encoded = experiment.encode([PERTURBATIONS[name] for name in names], SPLITS)
    for name, features in zip(names, encoded, strict=True):
        yield replace(model, perturbation=name), experiment.retrained(features)
        yield replace(model, perturbation=name, protocol="frozen"), experiment.frozen(features)


def _games(model: str, nine: bool, experiment: Experiment) -> Iterator[Answers]:
    """Three players with retraining; nine, where asked, with the frozen probe."""
    for members in sorted(set(range(8)) - set(_KNOWN_COALITIONS.values())):
        (features,) = experiment.encode([coalition(3, members)], SPLITS)
        yield Condition.in_game(model, 3, members), experiment.retrained(features)
    # A group differs in the outer players, which a sentence often lacks: its inputs then coincide.
    coalitions = sorted(range(512 * nine), key=lambda members: members & _INNER_PLAYERS)
    for start in range(0, len(coalitions), _COALITIONS_AT_ONCE):
        group = coalitions[start : start + _COALITIONS_AT_ONCE]
        encoded = experiment.encode([coalition(9, members) for members in group], ["test"])
        for members, features in zip(group, encoded, strict=True):
            yield Condition.in_game(model, 9, members), experiment.frozen(features)


_encoder = lru_cache(maxsize=1)(Encoder)


@dataclass(frozen=True)
class Prober:
    task: Path
    name: str  # of the encoder
    encoder: Path
    fresh: Fresh | None
    layer: int | None
    subword: Literal["first", "last"]
    classifier: Classifier
    nine_players: bool
    compute: Compute
    seed: int
    workers: int = field(default=1, compare=False)

    def _experiment(self, layer: int | None) -> Experiment:
        device = pick_device(self.compute)
        dtype = pick_dtype(self.compute, device)
        encoder = _encoder(self.encoder, device, dtype, layer, self.subword, self.fresh, self.seed)
        return Experiment(read_task(self.task), encoder, self.classifier, self.seed)

    def _answers(self) -> Iterator[Answers]:
        experiment, model = self._experiment(self.layer), Condition(self.name, self.fresh)
        if self.fresh:
            yield from _perturbed(model, ["PERMUTE"], experiment)
            return
        names = [name for name in PERTURBATIONS if name != "none"]
        for condition, right in _perturbed(model, names, experiment):
            yield condition, right
            if condition.perturbation in _KNOWN_COALITIONS and condition.protocol == "retrained":
                members = _KNOWN_COALITIONS[condition.perturbation]
                yield Condition.in_game(self.name, 3, members), right
        yield from _games(self.name, self.nine_players, experiment)
        if self.layer is not None:
            experiment = self._experiment(None)
        for layer in range(experiment.clean["test"].shape[1]):
            features = {split: x[:, [layer]] for split, x in experiment.clean.items()}
            yield replace(model, layer=layer), experiment.retrained(features)

    def __call__(self, folder: Path) -> None:
        share_cores(self.workers)
        write_answers(folder, self._answers())
