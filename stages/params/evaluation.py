"""The `evaluation` section: repeated draws of noise and key, for the noise ceiling."""

from dataclasses import dataclass

from .rules import Count, Section


@dataclass(frozen=True)
class Evaluation(Section):
    draws: Count  # draw 0 is the thesis's evaluation; the others serve the ceiling alone
    redrawn_sentences: Count  # the later draws take this many sentences from the start of the set

    def sentences(self, draw: int, size: int) -> range:
        """Those of an evaluation set of `size` that this draw covers."""
        return range(min(size, self.redrawn_sentences) if draw else size)
