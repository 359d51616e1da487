"""What `train`, `decode` and `classical` store."""

from dataclasses import dataclass

from .hardware import Hardware

MAIN = "main"  # the thesis's experiment: every cipher in every language


@dataclass(frozen=True)
class RunId:
    experiment: str
    cipher: str
    language: str
    seed: int

    @property
    def name(self) -> str:
        return f"{self.experiment}-{self.cipher}-{self.language}-{self.seed}"

    @property
    def labels(self) -> dict[str, str | int]:
        """The columns that name this run in tables."""
        return {key: getattr(self, key) for key in RunId.__annotations__}


@dataclass(frozen=True)
class Training:
    """results/train.json has one for each run."""

    steps: int
    parameters: int
    hardware: Hardware
    last_train_loss: float
    last_dev_loss: float


@dataclass(frozen=True)
class Sample:
    """A solver's work on the project's own sentence."""

    original: str
    ciphertext: str
    output: str
    cer: float


@dataclass(frozen=True)
class Decoding:
    """results/decode.json has one for each run."""

    first_cer: float
    last_cer: float
    sample: Sample | None = None


@dataclass(frozen=True)
class Solving:
    """results/classical.json has one for each cipher and language."""

    cer: float
    key_found: float  # the share of sentences
    key_only_cer: float  # with the right key, and the noise left in
    sample: Sample | None = None
