"""Everything that the study measures for one task and one model."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..devices import pick_device, pick_dtype, share_cores
from ..examples import SPLITS, TABLE, read_task
from ..files import write_parquet
from ..params.compute import Compute
from ..params.probing import Probe
from ..shapley import condition
from . import baselines
from .encoder import Encoder
from .experiment import Experiment
from .perturbations import PERTURBATIONS, coalition

Result = tuple[str, str, str, np.ndarray]  # model, condition, protocol, (seeds, test examples)

# The whole three-player coalition is the clean input, and the one without the target is TARG.
_KNOWN_COALITIONS = {"none": 0b111, "TARG": 0b101}
_COALITIONS_AT_ONCE = 32
_INNER_PLAYERS = 0b000111100


@dataclass(frozen=True)
class Job:
    task: Path
    encoder: str | None = None  # None is the baselines
    fresh: str | None = None


def _baselines(folder: Path, settings: Probe, seed: int) -> Iterator[Result]:
    task, table = read_task(folder), pd.read_parquet(folder / TABLE, use_threads=False)
    vectors = {split: np.stack(table.vector[table.split == split].tolist()) for split in SPLITS}
    found = {
        "majority": baselines.majority(task),
        "chLSTM": baselines.character_lstm(task, settings.classifier, seed),
        "fastText": baselines.from_vectors(task, vectors, settings.classifier, seed),
    }
    if "tagged" in table:
        found["tagger"] = (table.tagged == table.label)[table.split == "test"].to_numpy()[None]
    return ((model, "none", "retrained", right) for model, right in found.items())


def _perturbed(model: str, names: list[str], experiment: Experiment) -> Iterator[Result]:
    clean = experiment.frozen(experiment.clean)
    yield from ((model, "none", protocol, clean) for protocol in ("retrained", "frozen"))
    encoded = experiment.encode([PERTURBATIONS[name] for name in names], SPLITS)
    for name, features in zip(names, encoded, strict=True):
        yield model, name, "retrained", experiment.retrained(features)
        yield model, name, "frozen", experiment.frozen(features)


def _games(model: str, nine: bool, experiment: Experiment) -> Iterator[Result]:
    """Three players with retraining; nine, where asked, with the frozen probe."""
    for members in sorted(set(range(8)) - set(_KNOWN_COALITIONS.values())):
        (features,) = experiment.encode([coalition(3, members)], SPLITS)
        yield model, condition(3, members), "retrained", experiment.retrained(features)
    # A group differs in the outer players, which a sentence often lacks: its inputs then coincide.
    coalitions = sorted(range(512 * nine), key=lambda members: members & _INNER_PLAYERS)
    for start in range(0, len(coalitions), _COALITIONS_AT_ONCE):
        group = coalitions[start : start + _COALITIONS_AT_ONCE]
        encoded = experiment.encode([coalition(9, members) for members in group], ["test"])
        for members, features in zip(group, encoded, strict=True):
            yield model, condition(9, members), "frozen", experiment.frozen(features)


@dataclass(frozen=True)
class Prober:
    settings: Probe
    folders: dict[str, Path]  # of the encoders, by name
    compute: Compute
    seed: int
    workers: int
    state: Path

    def path(self, job: Job) -> Path:
        return self.state / f"{job.task.name} {job.encoder} {job.fresh}.parquet"

    def has_nine_players(self, job: Job) -> bool:
        game = self.settings.nine_players
        return job.encoder in game.encoders and job.task.name in game.tasks and not job.fresh

    def _experiment(self, job: Job, layer: int | None) -> Experiment:
        folder = self.folders[str(job.encoder)]
        encoder = _encoder(folder, self.compute, layer, self.settings.subword, job.fresh, self.seed)
        return Experiment(read_task(job.task), encoder, self.settings.classifier, self.seed)

    def _results(self, job: Job) -> Iterator[Result]:
        if job.encoder is None:
            yield from _baselines(job.task, self.settings, self.seed)
            return
        experiment = self._experiment(job, self.settings.layer)
        if job.fresh:
            yield from _perturbed(f"{job.encoder}: {job.fresh}", ["PERMUTE"], experiment)
            return
        names = [name for name in PERTURBATIONS if name != "none"]
        for model, name, protocol, right in _perturbed(job.encoder, names, experiment):
            yield model, name, protocol, right
            if name in _KNOWN_COALITIONS and protocol == "retrained":
                yield model, condition(3, _KNOWN_COALITIONS[name]), protocol, right
        yield from _games(job.encoder, self.has_nine_players(job), experiment)
        if self.settings.layer is not None:
            experiment = self._experiment(job, None)
        for layer in range(experiment.clean["test"].shape[1]):
            right = experiment.retrained(
                {split: x[:, [layer]] for split, x in experiment.clean.items()}
            )
            yield job.encoder, f"layer {layer}", "retrained", right

    def __call__(self, job: Job) -> None:
        if self.path(job).exists():
            return
        share_cores(self.workers)
        rows = [(*names, right.mean(0)) for *names, right in self._results(job)]
        table = pd.DataFrame(rows, columns=["model", "condition", "protocol", "correct"])
        write_parquet(self.path(job), table.assign(task=job.task.name))


@lru_cache(maxsize=1)
def _encoder(
    folder: Path, compute: Compute, layer: int | None, subword: str, fresh: str | None, seed: int
) -> Encoder:
    device = pick_device(compute)
    return Encoder(folder, device, pick_dtype(compute, device), layer, subword, fresh, seed)  # type: ignore[arg-type]
