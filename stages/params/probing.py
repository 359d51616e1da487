"""The `trees`, `tasks`, `probe` and `contrasts` sections."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from .models import HubModel
from .rules import Count, Name, Natural, Number, Positive, Section, rule

TaskName = Annotated[
    str,
    rule(
        "language-UPOS-Feature, such as de-NOUN-Case or fi-NOUN-Number[psor]",
        re.compile(r"[a-z_][a-z0-9_]*-[A-Z]+-[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?").fullmatch,
    ),
]


def language_of(task: str) -> str:
    return task.partition("-")[0]


@dataclass(frozen=True)
class Trees(Section):
    sentences: Count  # of the corpus are parsed, for a language with no treebank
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


@dataclass(frozen=True)
class Probe(Section):
    encoders: dict[Name, HubModel]
    randomised: list[Name]  # the encoders that get the three random models
    layer: Natural | None  # null mixes all layers; 0 is the embeddings
    subword: Literal["first", "last"]
    classifier: Classifier
    nine_players: NinePlayers

    def __post_init__(self) -> None:
        if unknown := {*self.randomised, *self.nine_players.encoders} - set(self.encoders):
            raise ValueError(f"{min(unknown)} is named, but is not among encoders")


@dataclass(frozen=True)
class ContrastParams(Section):
    resamples: Count
    fewest_examples: Count  # a task with fewer test examples of a relation is left out for it
