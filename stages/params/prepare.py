"""The `prepare` section."""

from dataclasses import dataclass

from .rules import Count, Natural, Section


@dataclass(frozen=True)
class Prepare(Section):
    shortest: Count  # characters of the original sentence
    longest: Count
    cut_at: Count  # characters of the normalised sentence
    most_digits: Natural
    most_commas_and_stops: Natural
    banned_openings: list[str]
    leak_span: Count  # no run of this many characters is shared between splits
    sample: Count  # at most this many sentences of a corpus are held in memory
    evaluation: Count
    dev: Count
    train: Count | None  # null takes all the rest of the sample, of any length

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise ValueError("shortest is above longest")
        if self.sample < self.evaluation + self.dev + (self.train or 0):
            raise ValueError("sample is below evaluation, dev and train together")
