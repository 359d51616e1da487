"""What the encoder is shown of an example."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass

from ...runtime.errors import UserError
from ...stats.shapley import PLAYERS, player_of
from ..task_files import Example, base_relation


@dataclass(frozen=True)
class Shown:
    words: tuple[str | None, ...]  # None is one mask token
    target: int


def _mask(example: Example, positions: Collection[int]) -> Shown:
    words = tuple(None if at in positions else word for at, word in enumerate(example.words))
    return Shown(words, example.target)


def _around(*offsets: int) -> Callable[[Example, str], Shown]:
    return lambda example, _: _mask(example, {example.target + offset for offset in offsets})


def _permute(example: Example, seed: str) -> Shown:
    order = random.Random(f"order {seed}").sample(range(len(example.words)), len(example.words))
    return Shown(tuple(example.words[at] for at in order), order.index(example.target))


def _others(example: Example, count: int, seed: str) -> list[int]:
    others = [at for at in range(len(example.words)) if at != example.target]
    return random.Random(f"others {seed}").sample(others, min(count, len(others)))


def children(example: Example, word: int) -> list[int]:
    if example.heads is None:
        raise UserError(
            f"{example.origin}: this perturbation needs a dependency tree, which TSV files lack"
        )
    return [at for at, head in enumerate(example.heads) if head == word]


def path(example: Example, seed: str, relation: str | None = None) -> list[int]:
    """A random walk from a child of the target down to a leaf; empty if it has no child.

    With a `relation`, the first step is to a child that has it.
    """
    rng, walked = random.Random(f"path {seed}"), []
    below, relations = children(example, example.target), example.relations or ()
    below = [at for at in below if not relation or base_relation(relations[at]) == relation]
    while below:
        walked.append(rng.choice(below))
        below = children(example, walked[-1])
    return walked


def path_and_target(relation: str | None = None) -> Callable[[Example, str], Shown]:
    return lambda example, seed: _mask(example, [example.target, *path(example, seed, relation)])


# Each takes the example's own seed, so DEP1, DEPR and DEPR+TARG all follow one path.
PERTURBATIONS: dict[str, Callable[[Example, str], Shown]] = {
    "none": _around(),
    "TARG": _around(0),
    "L2": _around(-2, -1),
    "R2": _around(1, 2),
    "B2": _around(-2, -1, 1, 2),
    "PERMUTE": _permute,
    "DEP1": lambda example, seed: _mask(example, path(example, seed)[:1]),
    "RAND1": lambda example, seed: _mask(example, _others(example, 1, seed)),
    "DEPR": lambda example, seed: _mask(example, path(example, seed)),
    "DEPR+TARG": path_and_target(),
    # The control for DEPR: as many masks, at random.
    "RANDR": lambda example, seed: _mask(example, _others(example, len(path(example, seed)), seed)),
}


def coalition(players: int, members: int) -> Callable[[Example, str], Shown]:
    """Mask every position whose player's bit is not set in `members`."""
    assert players in PLAYERS

    def show(example: Example, _: str) -> Shown:
        owners = (player_of(at - example.target, players) for at in range(len(example.words)))
        return _mask(example, {at for at, owner in enumerate(owners) if not members >> owner & 1})

    return show
