"""What `trees`, `tasks` and `probe` store."""

import re
from dataclasses import dataclass, field
from typing import Literal

from .hardware import Hardware

Protocol = Literal["retrained", "frozen"]
Fresh = Literal["random", "random layers", "random embeddings"]  # what is drawn anew
Relation = Literal["nsubj", "amod", "det", "nmod"]  # those that have an agreement test


@dataclass(frozen=True)
class Agreement:
    """A test of what a masked target loses when its child by one relation is masked too."""

    relation: Relation
    tasks: str  # the part of speech or the feature of the tasks that it is made on


AGREEMENT = {
    "nsubj": Agreement("nsubj", "VERB"),
    "amod": Agreement("amod", "NOUN"),
    "det": Agreement("det", "NOUN"),
    "nmod, gender": Agreement("nmod", "Gender"),
    "nmod, tense": Agreement("nmod", "Tense"),
}


def ready_task_parts(name: str) -> dict[str, str]:
    """The feature, part of speech and language in a name that ends as case_noun/Czech does."""
    found = re.search(r"(?P<feature>[^/]+)_(?P<pos>[^/_]+)/(?P<language>[^/]+)$", name)
    return found.groupdict() if found else {}


@dataclass(frozen=True)
class TreeCounts:
    """results/trees.json has one for each language."""

    sentences: int
    labels: Literal["gold", "parser-labelled"]
    dropped: dict[str, int] = field(default_factory=dict)  # by reason


@dataclass(frozen=True)
class TaskCounts:
    """results/tasks.json has one for each task."""

    refused: str | None = None  # the reason, and then the task has no labels or examples
    labels: dict[str, int] | None = None
    dropped: dict[str, int] | None = None  # words that were passed over, by reason
    examples: dict[str, int] | None = None  # by split or fold
    agreement: dict[str, int] | None = None  # the examples of each agreement test


@dataclass(frozen=True)
class Probing:
    """results/probe.json."""

    encoders: list[str]
    hardware: Hardware


@dataclass(frozen=True)
class Condition:
    """One measurement on a task. Its fields are columns of the probes' evidence."""

    model: str
    fresh: Fresh | None = None
    protocol: Protocol = "retrained"
    perturbation: str | None = "none"  # None in a game
    players: int | None = None  # of the game
    coalition: int | None = None  # a bit for each player that is shown
    layer: int | None = None  # where one layer is read in place of the study's own choice
    agreement: str | None = None  # the agreement test whose examples these are, if any

    @classmethod
    def in_game(cls, model: str, players: int, coalition: int) -> "Condition":
        """Three players have a retrained probe. Nine have 512 coalitions, so theirs is frozen."""
        protocol: Protocol = "retrained" if players == 3 else "frozen"
        return cls(model, None, protocol, None, players, coalition)


@dataclass(frozen=True)
class Score:
    """What `cipherlens probe` gives for one task under one perturbation."""

    perturbation: str
    protocol: Protocol
    accuracy: float
    seed_deviation: float
    effect: float | None
    test_examples: int
    test_in_training: int  # those that the training or the dev split has too
    test_targets_in_training: int  # those whose target form either has
