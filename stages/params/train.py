"""The `model`, `train` and `experiments` sections."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from ..errors import UserError
from . import DISTINCT, Count, Languages, Name, NonNegative, Positive, Rule, Seed, Share


@dataclass(frozen=True)
class Scratch:
    kind: Literal["scratch"]
    d_model: Count
    d_ff: Count
    heads: Count
    d_head: Count
    encoder_layers: Count
    decoder_layers: Count
    buckets: Annotated[int, Rule("at least 4", lambda value: value >= 4)]
    max_distance: Count
    absolute_positions: bool

    def __post_init__(self) -> None:
        if self.max_distance <= self.buckets // 2:
            raise ValueError("max_distance must be above half of buckets")


@dataclass(frozen=True)
class Pretrained:
    kind: Literal["pretrained"]
    name: str  # on Hugging Face, or a folder
    revision: str | None = None


Model = Scratch | Pretrained


@dataclass(frozen=True)
class Spans:
    """Runs of whole words from all training text, with fresh keys and noise every time."""

    kind: Literal["spans"]
    steps: Count
    shortest: Count
    longest: Count

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise ValueError("shortest is above longest")


@dataclass(frozen=True)
class Epochs:
    """The thesis's way: each sentence is encrypted once and seen once an epoch."""

    kind: Literal["epochs"]
    epochs: Count


@dataclass(frozen=True)
class AdamW:
    kind: Literal["adamw"]
    rate: Positive


@dataclass(frozen=True)
class Muon:
    kind: Literal["muon"]
    rate: Positive  # of the blocks' matrices
    adamw_rate: Positive  # of everything else but the relative position biases
    bias_rate: Positive
    momentum: Share = 0.95
    weight_decay: NonNegative = 0  # of the blocks' matrices


def _rises_to_one(shares: list[float]) -> bool:
    return shares[-1:] == [1] and shares[0] > 0 and shares == sorted(set(shares))


@dataclass(frozen=True)
class Train:
    examples: Spans | Epochs
    batch: Count  # over all devices
    optimiser: AdamW | Muon
    warmup: Share  # of all steps
    decay: Share  # the rate falls linearly to 0 over this last share of the steps
    clip: Positive
    auxiliary_weight: NonNegative  # of the loss of naming each plaintext letter in the encoder
    checkpoints: Annotated[list[float], Rule("rising shares that end at 1", _rises_to_one)]
    guessed_prefix: bool = False  # with that loss, the decoder is trained on the encoder's guesses
    repeat_seeds: list[Seed] = field(default_factory=list)
    by_cipher: dict[Name, dict[str, Any]] | None = None  # overlays on this section


def checkpoint_steps(train: Train, steps: int) -> list[int]:
    marks = [round(share * steps) for share in train.checkpoints]
    if marks[0] < 1 or len(set(marks)) < len(marks):
        raise UserError(f"param train.checkpoints needs more than {steps} steps to tell them apart")
    return marks


@dataclass(frozen=True)
class Experiment:
    """Further runs, reported apart from the thesis's. `model` and `train` are overlays."""

    ciphers: Annotated[list[Name], DISTINCT]
    languages: Languages
    seeds: Annotated[list[Seed], DISTINCT]
    model: dict[str, Any] = field(default_factory=dict)
    train: dict[str, Any] = field(default_factory=dict)
