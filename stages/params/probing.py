"""The `trees`, `tasks`, `probe` and `contrasts` sections."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from ..records.probing import Relation
from .models import HubModel
from .rules import Count, Name, Natural, Number, Positive, Section, Whole, rule

TaskName = Annotated[
    str,
    rule(
        "language-UPOS-Feature, such as de-NOUN-Case or fi-NOUN-Number[psor]",
        re.compile(r"[a-z_][a-z0-9_]*-[A-Z]+-[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?").fullmatch,
    ),
]


def _by_relation(value: object) -> object:
    return value if isinstance(value, dict) else dict.fromkeys(get_args(Relation), value)


def language_of(task: str) -> str:
    return task.partition("-")[0]


@dataclass(frozen=True)
class Trees(Section):
    sentences: Count  # that a task could use are parsed, for a language with no treebank
    tagger: Literal["spacy", "stanza"]  # the skyline, where there is a treebank


@dataclass(frozen=True)
class Tasks(Section):
    names: Annotated[list[TaskName], rule("free of repeats", lambda v: len(v) == len(set(v)))]
    train: Count
    dev: Count
    test: Count
    fewest_words: Count
    most_words: Count
    rare_below: Count  # a label with fewer candidates is dropped
    exclude_as_context: bool  # keep a target's form out of other splits' sentences too
    vector_epochs: Count  # of fastText, for a language with no pretrained vectors
    # With folds the three splits are pooled and shared out, and each fold is tested in turn.
    folds: Annotated[Whole, rule("at least 3", lambda value: value >= 3)] | None = None
    # Test examples, as far as the trees have them: one number for each relation, or by relation.
    agreement: Annotated[dict[Relation, Natural], BeforeValidator(_by_relation)] = field(
        default_factory=lambda: dict.fromkeys(get_args(Relation), 200)
    )

    def __post_init__(self) -> None:
        if self.folds and self.folds > self.train + self.dev + self.test:
            raise ValueError("folds is above the number of examples")

    @property
    def sizes(self) -> dict[str, int]:
        """The number of examples in each split, or in each fold."""
        if not self.folds:
            return {"train": self.train, "dev": self.dev, "test": self.test}
        total = self.train + self.dev + self.test
        return {f"fold {at + 1}": len(range(at, total, self.folds)) for at in range(self.folds)}

    @property
    def in_words(self) -> str:
        if self.folds:
            return f"{sum(self.sizes.values()):,} examples in {self.folds} folds"
        return f"{self.train:,} / {self.dev:,} / {self.test:,} examples"


@dataclass(frozen=True)
class Classifier(Section):
    """The published probe. These defaults serve `cipherlens probe`."""

    hidden: Natural = 50  # 0 is a linear probe
    dropout: Annotated[Number, rule("at least 0 and below 1", lambda value: 0 <= value < 1)] = 0.2
    rate: Positive = 0.001
    batch: Count = 128
    patience: Count = 5
    most_epochs: Count = 200
    seeds: Count = 10


@dataclass(frozen=True)
class NinePlayers(Section):
    """Where the nine-player game is played: 512 passes over the test set each time."""

    encoders: list[Name]
    tasks: list[TaskName]
    per_fold: Count | None = None  # only the first so many of each fold, or of the test split


@dataclass(frozen=True)
class Probe(Section):
    encoders: dict[Name, HubModel]
    randomised: list[Name]  # the encoders that get the three random models
    layer: Natural | None  # null mixes all layers; 0 is the embeddings
    subword: Literal["first", "last"]
    classifier: Classifier
    nine_players: NinePlayers
    # `claimed` perturbs only the first encoder and reads only its single layers. Of the random
    # models it shuffles the words for `random layers` alone.
    conditions: Literal["claimed", "all"] = "all"
    perturb_random: bool = False  # the random models get every perturbation, not PERMUTE alone
    lstm_seeds: Count | None = None  # of chLSTM, whose seeds train in turn; null is the probe's

    def __post_init__(self) -> None:
        if unknown := {*self.randomised, *self.nine_players.encoders} - set(self.encoders):
            raise ValueError(f"{min(unknown)} is named, but is not among encoders")

    @property
    def lstm(self) -> Classifier:
        return replace(self.classifier, seeds=self.lstm_seeds or self.classifier.seeds)


@dataclass(frozen=True)
class ContrastParams(Section):
    resamples: Count
    fewest_examples: Count  # a task with fewer test examples of a relation is left out for it
