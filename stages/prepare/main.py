"""Write work/prepare/<language>/{train,dev,evaluation}.parquet and count what was dropped."""

import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fasttext
import pandas as pd

from .. import params
from ..alphabet import foreign_script
from ..errors import UserError
from ..files import atomic, write_json
from ..params.prepare import Prepare
from .corpus import sample
from .splits import Splitter, static_fault

REASONS = ["length", "script", "no letters", "URL", "digits", "commas and stops", "opening"]
REASONS += ["language", "overlap", "not needed"]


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


def prepare(
    language: str, settings: Prepare, seed: int, identify: Callable[[str], str]
) -> tuple[dict[str, list[tuple[str, str]]], Counter[str]]:
    dropped: Counter[str] = Counter()
    lengths = range(settings.shortest, settings.longest + 1)

    def draw(folder: Path, any_length: bool) -> tuple[list[str], list[str]]:
        pool = sample(folder, settings.sample, None if any_length else lengths, seed, dropped)
        if not pool and not dropped["length"]:
            raise UserError(f"{folder} holds no text")
        refuse_other_text(folder, pool, language, identify)
        return [s for s in pool if len(s) in lengths], [s for s in pool if len(s) not in lengths]

    def fault(sentence: str) -> str | None:
        foreign = "language" if identify(sentence) != language else None
        return static_fault(sentence, settings) or foreign

    splitter = Splitter(settings, dropped)
    text, apart = Path("data/text", language), Path("data/evaluation_text", language)
    pool, others = draw(apart, False) if apart.exists() else draw(text, settings.train is None)
    splits = {"evaluation": splitter.take(pool, settings.evaluation, True, fault)}
    if apart.exists():
        dropped["not needed"] += len(pool)
        pool.clear()
        pool, others = draw(text, settings.train is None)
    splits["dev"] = splitter.take(pool, settings.dev, True)
    pool += others
    random.Random(seed).shuffle(pool)  # so that any first part of the split is a fair sample
    splits["train"] = splitter.take(pool, settings.train, False)
    dropped["not needed"] += len(pool)

    for name, sentences in splits.items():
        needed = getattr(settings, name) or settings.evaluation
        if len(sentences) < needed:
            losses = ", ".join(f"{reason} {count}" for reason, count in (+dropped).most_common())
            raise UserError(
                f"too few {language} sentences: the {name} split needs {needed} and only "
                f"{len(sentences)} are left (dropped: {losses or 'none'}). Held-out sentences have "
                f"{settings.shortest} to {settings.longest} characters. Give more text, or lower "
                "prepare.evaluation, prepare.dev or prepare.train."
            )
    return splits, dropped


def main() -> None:
    settings = params.section("prepare", Prepare)
    models = [*Path("data/langid").glob("*.ftz"), *Path("data/langid").glob("*.bin")]
    if len(models) != 1:
        raise UserError("data/langid must hold one fastText model, named *.ftz or *.bin")
    model = fasttext.load_model(str(models[0]))

    def identify(sentence: str) -> str:
        return model.predict(sentence)[0][0].removeprefix("__label__")

    counts: dict[str, Any] = {}
    with atomic(Path("work/prepare")) as folder:
        for language in params.languages():
            splits, dropped = prepare(language, settings, params.seed(), identify)
            (folder / language).mkdir(parents=True)
            for name, pairs in splits.items():
                table = pd.DataFrame(pairs, columns=["original", "text"])
                table.to_parquet(folder / language / f"{name}.parquet")
            kept = {name: len(pairs) for name, pairs in splits.items()}
            counts[language] = {
                "read": sum(kept.values()) + dropped.total(),
                "kept": kept,
                "dropped": {reason: dropped[reason] for reason in REASONS},
            }
            del splits, pairs, table
    write_json(Path("results/prepare.json"), counts)
