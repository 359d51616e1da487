"""results/questions.json: this project's answers to the thesis's open questions, on Vigenère."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from ..stats.bootstrap import Estimate


@dataclass(frozen=True)
class Rung:
    """One solver's place on the ladder."""

    solver: Literal["key alone", "n-gram", "transformer"]
    order: int | None  # of an n-gram solver, which is given the right key
    cer: Estimate
    repaired: Estimate  # the share of the key alone's CER that it takes away
    r2: Estimate  # Ridge's, from the sentence's properties
    ceiling: Estimate | None = None


@dataclass(frozen=True)
class Repairs:
    """Which of the letters that the noise changed one solver puts right."""

    letters: int
    repaired: Estimate
    auc: dict[str, Estimate]  # held out, from the `word`, the `sentence` and the `noise` nearby
    word_lead: Estimate  # over the sentence


@dataclass(frozen=True)
class KeyProbe:
    """Accuracies of a linear probe on one layer of the encoder."""

    step: int
    layer: int  # 0 is the embeddings
    key: Estimate
    control: Estimate
    lead: Estimate


@dataclass(frozen=True)
class Head:
    number: int  # from 1
    cost: Estimate  # the CER that is added when its position bias is made flat
    on_period: Estimate  # its attention to multiples of the key's length: 0 is chance, and 1 all
    period: int  # the length whose multiples it favours most


@dataclass(frozen=True)
class Key:
    length: int
    probes: list[KeyProbe]  # in the order of the steps
    heads: list[Head]


@dataclass(frozen=True)
class Questions:
    """Each part is by language."""

    format: Literal[1]
    ladder: dict[str, list[Rung]]
    repairs: dict[str, dict[str, Repairs]]  # and then by solver
    key_finding: dict[str, Key]

    def only(self, languages: Collection[str]) -> "Questions":
        return Questions(
            self.format,
            {name: own for name, own in self.ladder.items() if name in languages},
            {name: own for name, own in self.repairs.items() if name in languages},
            {name: own for name, own in self.key_finding.items() if name in languages},
        )
