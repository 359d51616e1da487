"""The `model`, `train` and `experiments` sections."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Discriminator

from ..runtime.errors import UserError
from .models import ModelName
from .rules import (
    DISTINCT,
    Count,
    Languages,
    Name,
    NonNegative,
    Number,
    Positive,
    Section,
    Seed,
    Share,
    Whole,
    rule,
)


@dataclass(frozen=True)
class Scratch(Section):
    kind: Literal["scratch"]
    d_model: Count
    d_ff: Count
    heads: Count
    d_head: Count
    encoder_layers: Count
    decoder_layers: Count
    buckets: Annotated[Whole, rule("at least 4", lambda value: value >= 4)]
    max_distance: Count
    absolute_positions: bool

    def __post_init__(self) -> None:
        if self.max_distance <= self.buckets // 2:
            raise ValueError("max_distance must be above half of buckets")


@dataclass(frozen=True)
class Pretrained(Section):
    kind: Literal["pretrained"]
    name: ModelName
    revision: str | None = None


Model = Annotated[Scratch | Pretrained, Discriminator("kind")]


@dataclass(frozen=True)
class Spans(Section):
    """Runs of whole words from all training text, with fresh keys and noise every time."""

    kind: Literal["spans"]
    steps: Count
    shortest: Count
    longest: Count

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise ValueError("shortest is above longest")


@dataclass(frozen=True)
class Epochs(Section):
    """The thesis's way: each sentence is encrypted once and seen once an epoch."""

    kind: Literal["epochs"]
    epochs: Count


@dataclass(frozen=True)
class AdamW(Section):
    kind: Literal["adamw"]
    rate: Positive


@dataclass(frozen=True)
class Muon(Section):
    kind: Literal["muon"]
    rate: Positive  # of the blocks' matrices
    adamw_rate: Positive  # of everything else but the relative position biases
    bias_rate: Positive
    weight_decay: NonNegative  # of the blocks' matrices
    momentum: Share = 0.95


def _rises_to_one(shares: list[float]) -> bool:
    return shares[-1:] == [1] and shares[0] > 0 and shares == sorted(set(shares))


@dataclass(frozen=True)
class Train(Section):
    """One run's recipe."""

    examples: Annotated[Spans | Epochs, Discriminator("kind")]
    batch: Count  # over all devices
    optimiser: Annotated[AdamW | Muon, Discriminator("kind")]
    warmup: Share  # of all steps
    decay: Share  # the rate falls linearly to 0 over this last share of the steps
    clip: Positive
    auxiliary_weight: NonNegative  # of the loss of naming each plaintext letter in the encoder
    checkpoints: Annotated[list[Number], rule("rising shares that end at 1", _rises_to_one)]
    guessed_prefix: bool  # with that loss, the decoder is trained on the encoder's guesses
    # With that loss, how many examples of a batch the decoder is trained on. null is all.
    decoder_batch: Count | None = None


@dataclass(frozen=True)
class TrainSection(Train):
    repeat_seeds: list[Seed] = field(default_factory=list)
    by_cipher: dict[Name, dict[str, Any]] | None = None  # overlays on this section


def checkpoint_steps(train: Train, steps: int) -> list[int]:
    marks = [round(share * steps) for share in train.checkpoints]
    if marks[0] < 1 or len(set(marks)) < len(marks):
        raise UserError(f"param train.checkpoints needs more than {steps} steps to tell them apart")
    return marks


@dataclass(frozen=True)
class Experiment(Section):
    """Further runs, reported apart from the thesis's. `model` and `train` are overlays."""

    ciphers: Annotated[list[Name], DISTINCT]
    languages: Languages
    seeds: Annotated[list[Seed], DISTINCT]
    model: dict[str, Any] = field(default_factory=dict)
    train: dict[str, Any] = field(default_factory=dict)
    analysed: bool = (
        False  # the runs at its first seed are analysed and judged as the main ones are
    )
