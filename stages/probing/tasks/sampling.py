"""Drawing a task's examples from trees."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...params.probing import Tasks
from ...runtime.errors import UserError
from ..task_files import SPLITS, Example, Task

MOST_IMBALANCE = 3

_STUDIED = ("NOUN", "VERB", "ADJ", "PROPN"), ("Number", "Case", "Gender", "Tense")
# Training, dev and test examples: the published sizes, and then what a smaller treebank can give.
_SIZES = [(2000, 200, 200), (1000, 200, 200), (400, 100, 200), (200, 50, 100), (100, 25, 50)]
_SIZES += [(40, 10, 20)]


class Refused(Exception):
    """The trees cannot give a sound task; the message says why."""


@dataclass(frozen=True)
class Candidate:
    tree: int
    target: int
    label: str


Drawn = dict[str, list[Candidate]]  # by split or fold


def feature_value(features: str, name: str) -> str | None:
    pairs = (part.partition("=") for part in features.split("|"))
    return next((value for key, _, value in pairs if key == name), None)


def candidates(
    trees: Sequence[Any], upos: str, feature: str, settings: Tasks
) -> tuple[dict[str, list[Candidate]], Counter[str]]:
    """Words by label, and how many were passed over for each reason."""
    by_label: dict[str, list[Candidate]] = defaultdict(list)
    dropped: Counter[str] = Counter()
    seen = set()
    for number, tree in enumerate(trees):
        repeated = tuple(tree.words) in seen
        seen.add(tuple(tree.words))
        for target, tag in enumerate(tree.upos):
            label = feature_value(tree.features[target], feature) if tag == upos else None
            if label is None:
                continue
            if not settings.fewest_words <= len(tree.words) <= settings.most_words:
                dropped["sentence length"] += 1
            elif repeated:
                dropped["repeated sentence"] += 1
            elif "," in label:
                dropped["several values"] += 1
            else:
                by_label[label].append(Candidate(number, target, label))
    for label in [label for label in by_label if len(by_label[label]) < settings.rare_below]:
        dropped[f"rare label {label}"] = len(by_label.pop(label))
    return dict(sorted(by_label.items())), dropped


class Ledger:
    """Which split has each form and sentence. The first to draw one keeps it."""

    def __init__(self, trees: Sequence[Any], strict: bool) -> None:
        self.trees, self.strict = trees, strict
        self.targets: dict[str, str] = {}
        self.sentences: dict[int, str] = {}
        self.contexts: dict[str, set[str]] = defaultdict(set)

    def can_test(self, candidate: Candidate, split: str) -> bool:
        """Whether no other split has its sentence or its form."""
        form = self.trees[candidate.tree].words[candidate.target].casefold()
        owners = {self.sentences.get(candidate.tree, split), self.targets.get(form, split)}
        return owners | self.contexts[form] == {split}

    def claim(self, candidate: Candidate, split: str) -> bool:
        if not self.can_test(candidate, split):
            return False
        forms = [word.casefold() for word in self.trees[candidate.tree].words]
        if self.strict and any(self.targets.get(word, split) != split for word in forms):
            return False
        self.sentences[candidate.tree] = self.targets[forms[candidate.target]] = split
        for word in forms if self.strict else ():
            self.contexts[word].add(split)
        return True


def _named(part: str) -> str:
    return f"{part} split" if part in SPLITS else part


def draw(
    trees: Sequence[Any], by_label: dict[str, list[Candidate]], settings: Tasks, seed: int
) -> Drawn:
    """Fill the splits or folds side by side, each taking its classes in rotation."""
    if len(by_label) < 2:
        raise Refused(f"it needs two classes that are not rare, and has {len(by_label)}")
    order = {
        label: random.Random(seed).sample(words, len(words)) for label, words in by_label.items()
    }
    # A candidate that one split cannot take may still suit another, so each has its own queue.
    sizes = settings.sizes
    queues = {split: {label: iter(words) for label, words in order.items()} for split in sizes}
    ledger, used = Ledger(trees, settings.exclude_as_context), set()
    drawn: Drawn = {split: [] for split in sizes}
    while unfilled := [split for split in sizes if len(drawn[split]) < sizes[split]]:
        split = min(unfilled, key=lambda split: len(drawn[split]) / sizes[split])
        if not queues[split]:
            raise Refused(
                f"its {_named(split)} ends at {len(drawn[split])} of {sizes[split]} examples"
            )
        label = next(iter(queues[split]))
        queue = queues[split].pop(label)
        chosen = next(
            (word for word in queue if word not in used and ledger.claim(word, split)), None
        )
        if chosen:
            used.add(chosen)
            drawn[split].append(chosen)
            queues[split][label] = queue  # to the back of the rotation
    for split, words in drawn.items():
        counts = {label: sum(word.label == label for word in words) for label in by_label}
        if max(counts.values()) > MOST_IMBALANCE * min(counts.values()):
            raise Refused(
                f"the classes of its {_named(split)} are over {MOST_IMBALANCE}:1: {counts}"
            )
    return drawn


def soundest_task(trees: Sequence[Any], settings: Tasks, seed: int) -> str | None:
    """The first of the study's tasks, as UPOS-Feature, that these trees can give."""
    for upos, feature in itertools.product(*_STUDIED):
        with suppress(Refused):
            draw(trees, candidates(trees, upos, feature, settings)[0], settings, seed)
            return f"{upos}-{feature}"
    return None


def largest_task(trees: Sequence[Any], upos: str, feature: str, seed: int) -> Task:
    """By the published rules, at the largest size that these trees can fill."""
    for sizes in _SIZES:
        settings = Tasks([], *sizes, 3, 40, sum(sizes) // 6, True, 1)
        try:
            drawn = draw(trees, candidates(trees, upos, feature, settings)[0], settings, seed)
        except Refused as refusal:
            reason = refusal
            continue

        def example(word: Candidate) -> Example:
            tree = trees[word.tree]
            parse = tuple(tree.heads), tuple(tree.relations)
            return Example(tuple(tree.words), word.target, word.label, tree.origin, *parse)

        return {split: list(map(example, words)) for split, words in drawn.items()}
    raise UserError(
        f"these {len(trees):,} trees cannot give the task {upos}-{feature}, even with "
        f"{sum(_SIZES[-1])} examples: {reason}"
    )
