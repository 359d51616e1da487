"""What the models read from each sentence: one parse and one pass of GPT-2."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..model.devices import pick_device, pick_dtype, share_cores
from ..params.annotate import NameTag
from ..params.compute import Compute
from ..records import storage
from ..runtime.errors import UserError
from ..runtime.parallel import parallel_map, worker_count
from ..text.parsers import load_parser
from .nametag import count_entities
from .perplexity import LanguageModel

READINGS = "readings.parquet"
CHUNK = 250  # sentences in a unit
_GIGABYTES = 1.5  # for each worker, which holds its own copy of a model


def tree_depth(doc: Any) -> int:
    """A root has depth 1. Where the parser finds several trees, the deepest counts."""
    return max((1 + sum(1 for _ in token.ancestors) for token in doc), default=0)


@lru_cache(maxsize=1)
def _parser(language: str, folder: Path) -> Any:
    return load_parser(language, folder, without=["lemmatizer", "trainable_lemmatizer"])


@cache
def _language_model(folder: Path, compute: Compute) -> LanguageModel:
    device = pick_device(compute)
    return LanguageModel(folder, device, pick_dtype(compute, device))


@dataclass(frozen=True)
class Scoring:
    sentences: pd.DataFrame  # `text`; the index counts lines from 0
    language_model: Path
    compute: Compute
    workers: int = field(compare=False)

    def table(self) -> pd.DataFrame:
        share_cores(self.workers)
        model = _language_model(self.language_model, self.compute)
        tokens = model.tokenise(self.sentences.text.tolist())
        for at, ids in zip(self.sentences.index, tokens, strict=True):
            if len(ids) > model.limit:
                raise UserError(
                    f"line {at + 1} has {len(ids)} GPT-2 tokens, and the model takes "
                    f"{model.limit}; put one sentence on each line"
                )
        counts = [len(ids) for ids in tokens]
        return self.sentences.assign(tokens=counts, perplexity=model.perplexities(tokens))

    def __call__(self, folder: Path) -> None:
        storage.write_table(folder / READINGS, self.table())


@dataclass(frozen=True)
class Parsing:
    sentences: pd.DataFrame  # `original`
    language: str
    parser: Path
    nametag: NameTag | None
    workers: int = field(compare=False)

    def table(self) -> pd.DataFrame:
        parser = _parser(self.language, self.parser.absolute())
        originals = [" ".join(sentence.split()) for sentence in self.sentences.original]
        docs = list(parser.pipe(originals, batch_size=64))
        entities: list[Any] = [len(doc.ents) if parser.has_pipe("ner") else np.nan for doc in docs]
        if self.nametag:
            entities = count_entities([[token.text for token in doc] for doc in docs], self.nametag)
        tags = [" ".join(token.pos_ or "X" for token in doc) for doc in docs]
        depths = [tree_depth(doc) for doc in docs]
        return pd.DataFrame({"tags": tags, "depth": depths, "entities": entities})

    def __call__(self, folder: Path) -> None:
        storage.write_table(folder / READINGS, self.table())


Part = Scoring | Parsing


@dataclass(frozen=True)
class Reading:
    language: str
    sentences: pd.DataFrame  # `original` and `text`
    parser: Path
    language_model: Path
    nametag: NameTag | None
    compute: Compute


def _chunks(table: pd.DataFrame) -> list[pd.DataFrame]:
    return [table[at : at + CHUNK] for at in range(0, len(table), CHUNK)]


def passes(wholes: list[Reading]) -> list[list[Part]]:
    """GPT-2's pass and the parser's, in parts. On a GPU one process holds the only GPT-2."""
    chunks = [(whole, chunk) for whole in wholes for chunk in _chunks(whole.sentences)]
    workers = worker_count(len(chunks), _GIGABYTES)
    scorers = 1 if pick_device(wholes[0].compute).type == "cuda" else workers
    return [
        [Scoring(chunk[["text"]], w.language_model, w.compute, scorers) for w, chunk in chunks],
        [Parsing(c[["original"]], w.language, w.parser, w.nametag, workers) for w, c in chunks],
    ]


def joined(tables: Iterable[Iterable[pd.DataFrame]]) -> pd.DataFrame:
    """A row of readings for each sentence, from the tables of each pass."""
    return pd.concat([pd.concat(parts, ignore_index=True) for parts in tables], axis=1)


def _table(part: Part) -> pd.DataFrame:
    return part.table()


def read(whole: Reading) -> pd.DataFrame:
    """The readings, with nothing kept on the disk."""
    return joined(
        tqdm(parallel_map(_table, parts, parts[0].workers), "annotate", len(parts), delay=2)
        for parts in passes([whole])
    )
