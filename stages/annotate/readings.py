"""What the models read from each sentence: one parse and one pass of GPT-2."""

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..model.devices import pick_device, pick_dtype, share_cores
from ..params.annotate import NameTag
from ..params.compute import Compute
from ..records import storage
from ..runtime.errors import UserError
from ..runtime.parallel import worker_count
from ..text.parsers import load_parser
from .nametag import count_entities
from .perplexity import LanguageModel

READINGS = "readings.parquet"
CHUNK = 250  # sentences in a unit
_GIGABYTES = 1.8  # for each worker, which holds its own copy of the models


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
class Reading:
    language: str
    sentences: pd.DataFrame  # `original` and `text`; the index counts lines from 0
    parser: Path
    language_model: Path
    nametag: NameTag | None
    compute: Compute
    workers: int = field(default=1, compare=False)

    def chunks(self) -> list[pd.DataFrame]:
        return [self.sentences[at : at + CHUNK] for at in range(0, len(self.sentences), CHUNK)]

    def table(self) -> pd.DataFrame:
        """A row of readings for each sentence."""
        share_cores(self.workers)
        model = _language_model(self.language_model, self.compute)
        tokens = model.tokenise(self.sentences.text.tolist())
        for at, ids in zip(self.sentences.index, tokens, strict=True):
            if len(ids) > model.limit:
                raise UserError(
                    f"line {at + 1} has {len(ids)} GPT-2 tokens, and the model takes "
                    f"{model.limit}; put one sentence on each line"
                )
        parser = _parser(self.language, self.parser.absolute())
        originals = [" ".join(sentence.split()) for sentence in self.sentences.original]
        docs = list(parser.pipe(originals, batch_size=64))
        entities: list[Any] = [len(doc.ents) if parser.has_pipe("ner") else np.nan for doc in docs]
        if self.nametag:
            entities = count_entities([[token.text for token in doc] for doc in docs], self.nametag)
        return self.sentences[["text"]].assign(
            tags=[" ".join(token.pos_ or "X" for token in doc) for doc in docs],
            depth=[tree_depth(doc) for doc in docs],
            entities=entities,
            tokens=[len(ids) for ids in tokens],
            perplexity=model.perplexities(tokens),
        )

    def __call__(self, folder: Path) -> None:
        storage.write_table(folder / READINGS, self.table())


def in_chunks(wholes: list[Reading]) -> list[Reading]:
    """The same work in parts, each of which knows how many will share the cores."""
    parts = [(whole, chunk) for whole in wholes for chunk in whole.chunks()]
    workers = worker_count(len(parts), _GIGABYTES)
    if pick_device(wholes[0].compute).type == "cuda":
        workers = min(workers, 8)  # their copies of GPT-2 share one GPU
    return [replace(whole, sentences=chunk, workers=workers) for whole, chunk in parts]
