"""Write each task's examples with their trees and vectors, and say why any task was refused."""

import sys
from collections import Counter

import pandas as pd

from ...params.probing import Tasks, language_of
from ...params.reading import Params
from ...records import paths, storage
from ...records.probing import AGREEMENT, TaskCounts
from ...runtime.files import atomic
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from . import vectors
from .agreement import agreement_test
from .sampling import Drawn, Refused, candidates, draw, feature_value


def table_of(trees: pd.DataFrame, sets: dict[str, Drawn], feature: str) -> pd.DataFrame:
    rows = pd.DataFrame(
        vars(word) | {"split": split, "agreement": relation}
        for relation, drawn in sets.items()
        for split, words in drawn.items()
        for word in words
    )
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
        drawn = draw(rows, by_label, settings, seed)
    except Refused as reason:
        return None, TaskCounts(refused=str(reason), dropped=dropped)
    tests = {
        name: agreement_test(rows, by_label, drawn, test.relation, settings, seed)
        for name, test in AGREEMENT.items()
        if test.tasks in (upos, feature)
    }
    labels = Counter(sorted(word.label for words in drawn.values() for word in words))
    sizes = {relation: sum(map(len, own.values())) for relation, own in tests.items()}
    counts = TaskCounts(None, labels, dropped, settings.sizes, sizes)
    return table_of(trees, {"": drawn} | tests, feature), counts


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
    gigabytes = 8 if paths.WORD_VECTORS.exists() else 0.5  # pretrained vectors are large
    complete(units.values(), worker_count(len(units), gigabytes, few=True))

    with atomic(paths.TASKS) as folder:
        folder.mkdir()
        for name, table in tables.items():
            known = storage.read_table(units[language_of(name)].folder / vectors.TABLE)
            forms = [words[at] for words, at in zip(table.words, table.target, strict=True)]
            table["vector"] = known.set_index("word").vector[forms].to_numpy()
            storage.write_table(paths.task_table(folder / name), table)
    storage.write(paths.metrics("tasks"), counts)
