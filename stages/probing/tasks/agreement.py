"""The examples of an agreement test: targets that have a child by one relation."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any

from ...params.probing import Tasks
from ...records.probing import Relation
from ..task_files import base_relation, rounds
from .sampling import Candidate, Drawn, Ledger


def _has_child(tree: Any, word: int, relation: str) -> bool:
    arcs = zip(tree.heads, tree.relations, strict=True)
    return any(head == word and base_relation(own) == relation for head, own in arcs)


def agreement_test(
    trees: Sequence[Any],
    by_label: dict[str, list[Candidate]],
    task: Drawn,
    relation: Relation,
    settings: Tasks,
    seed: int,
) -> Drawn:
    """Each stands in a tested part whose probe has never met its form or its sentence.

    Classes are taken in rotation. The task's own examples come first, as they are encoded anyway.
    """
    ledger, own = Ledger(trees, settings.exclude_as_context), set()
    for part, words in task.items():
        own |= {word for word in words if ledger.claim(word, part)}
    drawn: Drawn = {each.test: [] for each in rounds(task)}

    def placed(words: list[Candidate]) -> Iterator[tuple[str, Candidate]]:
        shuffled = random.Random(seed).sample(words, len(words))
        for word in sorted(shuffled, key=lambda word: word not in own):
            if _has_child(trees[word.tree], word.target, relation):
                parts = sorted(drawn, key=lambda part: len(drawn[part]))
                if part := next((part for part in parts if ledger.can_test(word, part)), None):
                    yield part, word

    turns = itertools.chain.from_iterable(itertools.zip_longest(*map(placed, by_label.values())))
    for part, word in itertools.islice(filter(None, turns), settings.agreement.get(relation, 0)):
        drawn[part].append(word)
    return drawn
