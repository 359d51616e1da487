"""results/contrasts.json: the probing study's means over tasks, in points of accuracy."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import model_validator

from ..stats.bootstrap import Estimate
from .probing import Fresh, Protocol


@dataclass(frozen=True)
class Models:
    accuracy: dict[str, Estimate]  # by model
    by_task: dict[str, dict[str, Estimate]]  # by task and model
    lead: dict[str, dict[str, Estimate]]  # of each encoder over each rival


@dataclass(frozen=True)
class RandomModel:
    accuracy: Estimate
    by_task: dict[str, Estimate]
    over_embedding_layer: Estimate
    permuted: Estimate | None = None
    permute_drop: Estimate | None = None
    drops: dict[Protocol, dict[str, Estimate]] | None = None  # where it has every perturbation


@dataclass(frozen=True)
class Perturbed:
    accuracy: Estimate
    effect: dict[str, Estimate]  # by encoder, the share of accuracy that is lost
    over: dict[str, Estimate]  # its lead over each other perturbation


@dataclass(frozen=True)
class Game:
    protocol: Protocol
    tasks: list[str]
    values: dict[str, dict[str, Estimate]]  # Shapley values, by encoder and player
    target_over: dict[str, Estimate]


@dataclass(frozen=True)
class RelationDrop:
    tasks: int
    examples: int
    drop: Estimate


@dataclass(frozen=True)
class TaskGroup:
    """Means over some ready-made tasks. Intervals resample languages, where there are enough."""

    tasks: int
    languages: int
    accuracy: dict[str, Estimate]  # by model
    lead: dict[str, dict[str, Estimate]]  # of each encoder over each other
    wins: dict[str, dict[str, int]]  # the tasks on which it is ahead


@dataclass(frozen=True)
class Survey:
    whole: TaskGroup
    by: dict[Literal["feature", "pos", "language"], dict[str, TaskGroup]]
    by_task: dict[str, dict[str, float]]  # the accuracy of each model


@dataclass(frozen=True)
class Contrasts:
    """With no task of its own or no encoder, all that follows them is empty but the survey."""

    format: Literal[2]
    tasks: list[str]
    encoders: list[str]
    models: Models = field(default_factory=lambda: Models({}, {}, {}))
    layers: dict[str, list[Estimate]] = field(default_factory=dict)  # by encoder
    random_models: dict[str, dict[Fresh, RandomModel]] = field(default_factory=dict)
    perturbations: dict[Protocol, dict[str, Perturbed]] = field(default_factory=dict)
    games: dict[int, Game] = field(default_factory=dict)  # by the number of players
    by_relation: dict[Protocol, dict[str, RelationDrop]] = field(default_factory=dict)
    agreement: dict[Protocol, dict[str, RelationDrop]] = field(default_factory=dict)
    relation_shares: dict[str, dict[str, float]] = field(default_factory=dict)  # by language
    survey: Survey | None = None  # of `data.ready_tasks`

    @property
    def probed(self) -> bool:
        return bool(self.tasks and self.encoders)

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """Format 1 names a random model "encoder: what is fresh", among the other models."""
        if not isinstance(stored, dict) or stored.get("format") != 1:
            return stored
        random: dict[str, dict[str, Any]] = {}
        for name, found in stored.get("random_models", {}).items():
            encoder, fresh = name.split(": ")
            models = stored["models"]
            random.setdefault(encoder, {})[fresh] = found | {
                "accuracy": models["accuracy"].pop(name),
                "by_task": {task: own.pop(name) for task, own in models["by_task"].items()},
            }
        return stored | {"format": 2, "random_models": random}
