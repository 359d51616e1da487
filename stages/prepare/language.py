"""One language's splits."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..params.prepare import Prepare
from ..records import paths, storage
from ..records.sentences import SentenceCounts
from ..runtime.errors import UserError
from ..text.alphabet import foreign_script
from .corpus import Corpus, sample
from .language_id import identifier
from .splits import Splitter, static_fault

COUNTS = "counts.json"
REASONS = ["unreadable", "attribution", "not prose", "length", "script", "no letters", "URL"]
REASONS += ["digits", "commas and stops", "opening", "language", "overlap", "not needed"]


def refuse_other_text(
    folder: Path, pool: list[str], language: str, identify: Callable[[str], str]
) -> None:
    """Stop when most of the first sentences of a sample are in another script or language."""
    head = pool[:200]
    if not head:
        return
    script, count = Counter(map(foreign_script, head)).most_common(1)[0]
    if script:
        raise UserError(f"{folder} is in {script} script, but the ciphers carry Latin letters only")
    found, count = Counter(map(identify, head)).most_common(1)[0]
    if found != language:
        raise UserError(
            f"{folder} should be in language {language}, but fastText takes {count} of "
            f"{len(head)} sampled sentences for {found}"
        )


@dataclass(frozen=True)
class Preparation:
    language: str
    text: Corpus
    evaluation_text: Corpus | None
    langid: Path
    settings: Prepare
    seed: int

    def split(self) -> tuple[dict[str, list[tuple[str, str]]], Counter[str]]:
        """By split, each sentence as (original, text); and what was dropped, by reason."""
        settings, identify, apart = self.settings, identifier(self.langid), self.evaluation_text
        dropped: Counter[str] = Counter()
        lengths = range(settings.shortest, settings.longest + 1)

        def draw(corpus: Corpus, any_length: bool) -> tuple[list[str], list[str]]:
            wanted = None if any_length else lengths
            pool = sample(corpus, settings.sample, wanted, self.seed, dropped)
            if not pool and not dropped["length"]:
                raise UserError(f"{corpus.path} holds no text")
            refuse_other_text(corpus.path, pool, self.language, identify)
            fitting = [s for s in pool if len(s) in lengths]
            return fitting, [s for s in pool if len(s) not in lengths]

        def fault(sentence: str) -> str | None:
            foreign = "language" if identify(sentence) != self.language else None
            return static_fault(sentence, settings) or foreign

        splitter = Splitter(settings, dropped)
        pool, others = draw(apart, False) if apart else draw(self.text, settings.train is None)
        splits = {"evaluation": splitter.take(pool, settings.evaluation, True, fault)}
        if apart:
            dropped["not needed"] += len(pool)
            pool.clear()
            pool, others = draw(self.text, settings.train is None)
        splits["dev"] = splitter.take(pool, settings.dev, True)
        pool += others
        random.Random(self.seed).shuffle(pool)  # so that any first part of it is a fair sample
        splits["train"] = splitter.take(pool, settings.train, False)
        dropped["not needed"] += len(pool)

        for name, sentences in splits.items():
            needed = getattr(settings, name) or settings.evaluation
            if len(sentences) < needed:
                losses = ", ".join(f"{why} {count}" for why, count in (+dropped).most_common())
                raise UserError(
                    f"too few {self.language} sentences: the {name} split needs {needed} and only "
                    f"{len(sentences)} are left (dropped: {losses or 'none'}). Held-out sentences "
                    f"have {settings.shortest} to {settings.longest} characters. Give more text, "
                    "or lower prepare.evaluation, prepare.dev or prepare.train."
                )
        return splits, dropped

    def __call__(self, folder: Path) -> None:
        splits, dropped = self.split()
        for name, pairs in splits.items():
            table = pd.DataFrame(pairs, columns=["original", "text"])
            storage.write_table(folder / paths.sentences(self.language, name).name, table)
        kept = {name: len(pairs) for name, pairs in splits.items()}
        read = sum(kept.values()) + dropped.total()
        reasons = {reason: dropped[reason] for reason in REASONS}
        storage.write(folder / COUNTS, SentenceCounts(read, kept, reasons))
