"""Write work/trees/<language>.parquet for each language that a probing task asks for."""

from pathlib import Path

import pandas as pd
from tqdm import tqdm

from .. import errors, params, prepared
from ..files import atomic, write_json
from ..parallel import parallel_map
from ..params.probing import Tasks, Trees, language_of
from .taggers import TAGGERS, parse
from .treebank import read_treebank

TREEBANKS = Path("data/treebanks")


def trees_of(language: str) -> pd.DataFrame:
    """With a `tagged` column where a tagger could be held against gold labels."""
    settings = params.section("trees", Trees)
    if not (TREEBANKS / language).exists():
        sentences = prepared.sentences(language, "train", "original")[: settings.sentences]
        parsed = tqdm(parse(language, sentences), f"parse {language}", len(sentences), delay=2)
        return pd.DataFrame(map(vars, parsed))
    paths = sorted((TREEBANKS / language).rglob("*.conllu*"))
    if not paths:
        raise errors.UserError(f"{TREEBANKS / language} holds no *.conllu file")
    table = pd.DataFrame(vars(tree) for path in paths for tree in read_treebank(path))
    tagged = TAGGERS[settings.tagger](language, table.words.tolist())
    return table if tagged is None else table.assign(tagged=tagged)


def main() -> None:
    asked = dict.fromkeys(map(language_of, params.section("tasks", Tasks).names))
    gold = [language for language in asked if (TREEBANKS / language).exists()]
    languages = [language for language in asked if language in (*gold, *params.languages())]
    workers = 1 if params.section("trees", Trees).tagger == "stanza" else len(languages)
    metrics = {}
    with atomic(Path("work/trees")) as folder:
        folder.mkdir()
        for language, table in zip(
            languages, parallel_map(trees_of, languages, workers), strict=True
        ):
            table.to_parquet(folder / f"{language}.parquet")
            labels = "gold" if language in gold else "parser-labelled"
            metrics[language] = {"sentences": len(table), "labels": labels}
    write_json(Path("results/trees.json"), metrics)
