"""Write each task's examples with their trees and vectors, and say why any task was refused."""

import sys
from collections import Counter

import pandas as pd

from ...params.probing import Tasks, language_of
from ...params.reading import Params
from ...records import paths, storage
from ...records.probing import TaskCounts
from ...runtime.files import atomic
from ...runtime.units import Unit, complete
from . import vectors
from .sampling import Candidate, Refused, candidates, draw, feature_value


def table_of(trees: pd.DataFrame, drawn: dict[str, list[Candidate]], feature: str) -> pd.DataFrame:
    rows = pd.DataFrame(vars(word) | {"split": split} for split in drawn for word in drawn[split])
    table = rows.join(trees.drop(columns=["upos", "features"]), on="tree").drop(columns="tree")
    if "tagged" in table:
        tags = zip(table.tagged, table.target, strict=True)
        table["tagged"] = [feature_value(features[at], feature) or "" for features, at in tags]
    return table


def build(name: str, settings: Tasks, seed: int) -> tuple[pd.DataFrame | None, TaskCounts]:
    language, upos, feature = name.split("-")
    if not paths.trees(language).exists():
        return None, TaskCounts(refused="the study has no text or treebank in its language")
    trees = storage.read_table(paths.trees(language))
    rows = list(trees.itertuples())
    by_label, dropped = candidates(rows, upos, feature, settings)
    try:
        table = table_of(trees, draw(rows, by_label, settings, seed), feature)
    except Refused as reason:
        return None, TaskCounts(refused=str(reason), dropped=dropped)
    return table, TaskCounts(None, Counter(sorted(table.label)), dropped, Counter(table.split))


def vectors_of(language: str, params: Params, epochs: int) -> vectors.Vectors:
    trees, model = paths.trees(language), paths.WORD_VECTORS / language
    if model.exists():
        return vectors.Vectors(trees, model, None, 0)
    corpus = paths.sentences(language, "train") if language in params.languages else None
    return vectors.Vectors(trees, None, corpus, epochs)


def main(params: Params) -> None:
    settings, tables, counts = params.get("tasks", Tasks), {}, {}
    for name in settings.names:
        table, counts[name] = build(name, settings, params.seed)
        if table is None:
            print(f"The task {name} is refused: {counts[name].refused}.", file=sys.stderr)
        else:
            tables[name] = table
    units = {
        language: Unit("vectors", language, vectors_of(language, params, settings.vector_epochs))
        for language in dict.fromkeys(map(language_of, tables))
    }
    # Pretrained vectors take 7 GB each.
    complete(units.values(), 1 if paths.WORD_VECTORS.exists() else len(units))

    with atomic(paths.TASKS) as folder:
        folder.mkdir()
        for name, table in tables.items():
            known = storage.read_table(units[language_of(name)].folder / vectors.TABLE)
            forms = [words[at] for words, at in zip(table.words, table.target, strict=True)]
            table["vector"] = known.set_index("word").vector[forms].to_numpy()
            storage.write_table(paths.task_table(folder / name), table)
    storage.write(paths.metrics("tasks"), counts)
