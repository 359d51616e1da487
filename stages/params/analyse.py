"""The `analyse` section."""

from dataclasses import dataclass
from typing import Annotated

from .rules import Count, Number, Section, Whole, rule

Folds = Annotated[Whole, rule("at least 2", lambda value: value >= 2)]


@dataclass(frozen=True)
class Analyse(Section):
    alpha: Annotated[Number, rule("above 0 and below 1", lambda value: 0 < value < 1)]
    resamples: Count
    holdout_from: Count  # a 90/10 split from this many sentences; below it, out-of-fold
    folds: Folds
    trees: Count  # of the random forest
    tree_rows: Count  # each of its trees draws at most this many sentences
    folds_between: Folds | None = None  # at the checkpoints between the first and the last
