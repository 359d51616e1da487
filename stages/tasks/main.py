"""Write work/tasks/<task>/examples.parquet, and say why any task was refused."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from .. import params, prepared
from ..examples import TABLE
from ..files import atomic, write_json, write_parquet
from ..parallel import parallel_map
from ..params.probing import Tasks, language_of
from . import vectors
from .sampling import Candidate, Refused, candidates, draw, feature_value

WORD_VECTORS = Path("data/word_vectors")


def table_of(trees: pd.DataFrame, drawn: dict[str, list[Candidate]], feature: str) -> pd.DataFrame:
    rows = pd.DataFrame(vars(word) | {"split": split} for split in drawn for word in drawn[split])
    table = rows.join(trees.drop(columns=["upos", "features"]), on="tree").drop(columns="tree")
    if "tagged" in table:
        tags = zip(table.tagged, table.target, strict=True)
        table["tagged"] = [feature_value(features[at], feature) or "" for features, at in tags]
    return table


def word_vectors(language: str, trees: pd.DataFrame, settings: Tasks) -> Any:
    if (WORD_VECTORS / language).exists():
        return vectors.pretrained(WORD_VECTORS / language)
    if language in params.languages():
        return vectors.trained(
            prepared.sentences(language, "train", "original"), settings.vector_epochs
        )
    return vectors.trained(map(" ".join, trees.words), settings.vector_epochs)


def build(language: str) -> dict[str, tuple[pd.DataFrame | None, dict[str, Any]]]:
    """Each of a language's tasks: its table, unless refused, and its record."""
    settings, path = params.section("tasks", Tasks), Path("work/trees", f"{language}.parquet")
    names = [name for name in settings.names if language_of(name) == language]
    if not path.exists():
        return {
            name: (None, {"refused": "the study has no text in its language"}) for name in names
        }
    trees = pd.read_parquet(path, use_threads=False)
    rows, model = list(trees.itertuples()), None
    built: dict[str, tuple[pd.DataFrame | None, dict[str, Any]]] = {}
    for name in names:
        _, upos, feature = name.split("-")
        by_label, dropped = candidates(rows, upos, feature, settings)
        try:
            table = table_of(trees, draw(rows, by_label, settings, params.seed()), feature)
        except Refused as reason:
            built[name] = None, {"refused": str(reason), "dropped": dropped}
            continue
        if model is None:
            model = word_vectors(language, trees, settings)
        targets = zip(table.words, table.target, strict=True)
        table["vector"] = [model.get_word_vector(words[at]) for words, at in targets]
        record = {"labels": Counter(sorted(table.label)), "dropped": dropped}
        built[name] = table, record | {"examples": Counter(table.split)}
    return built


def main() -> None:
    languages = list(dict.fromkeys(map(language_of, params.section("tasks", Tasks).names)))
    workers = 1 if WORD_VECTORS.exists() else len(languages)  # pretrained vectors take 7 GB each
    metrics = {}
    with atomic(Path("work/tasks")) as folder:
        folder.mkdir()
        for built in parallel_map(build, languages, workers):
            for name, (table, record) in built.items():
                metrics[name] = record
                if table is None:
                    print(f"The task {name} is refused: {record['refused']}.", file=sys.stderr)
                else:
                    write_parquet(folder / name / TABLE, table)
    write_json(Path("results/tasks.json"), metrics)
