"""Filtering sentences into splits that share no text."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ..params.prepare import Prepare
from ..text.alphabet import foreign_script, normalise
from ..text.lines import tidy
from .overlap import SpanIndex

_URL = re.compile(r"https?://|ftp://|www\.", re.IGNORECASE)
_CHUNK = 5000

Filter = Callable[[str], str | None]  # gives the reason to drop a sentence, if there is one


def static_fault(sentence: str, params: Prepare) -> str | None:
    if _URL.search(sentence):
        return "URL"
    if sum(map(str.isdigit, sentence)) > params.most_digits:
        return "digits"
    if sentence.count(",") + sentence.count(".") > params.most_commas_and_stops:
        return "commas and stops"
    if sentence.startswith(tuple(map(tidy, params.banned_openings))):
        return "opening"
    return None


@dataclass
class Splitter:
    """Deals sentences to splits. Held-out splits must be taken first: later ones avoid them."""

    params: Prepare
    dropped: Counter[str]
    index: SpanIndex = field(init=False)

    def __post_init__(self) -> None:
        self.index = SpanIndex(self.params.leak_span)

    def take(
        self, pool: list[str], count: int | None, hold_out: bool, fault: Filter = lambda _: None
    ) -> list[tuple[str, str]]:
        """Take from the front of `pool` until `count` have passed; gives (original, text)."""
        wanted = len(pool) if count is None else count
        taken: list[tuple[str, str]] = []
        used = 0
        while len(taken) < wanted and used < len(pool):
            chunk = pool[used : used + min(_CHUNK, wanted - len(taken))]
            used += len(chunk)
            passed = []
            for original in chunk:
                text = normalise(original, self.params.cut_at)
                unusable = "script" if foreign_script(original) else None if text else "no letters"
                if reason := unusable or fault(original):
                    self.dropped[reason] += 1
                else:
                    passed.append((original, text))
            if passed:
                leaks = self.index.overlaps([text for _, text in passed], each_other=hold_out)
                self.dropped["overlap"] += int(leaks.sum())
                passed = [pair for pair, leak in zip(passed, leaks, strict=True) if not leak]
            if passed and hold_out:
                self.index.add([text for _, text in passed])
            taken += passed
        del pool[:used]
        return taken
