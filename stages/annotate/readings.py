"""What the models read from each sentence: one parse and one pass of GPT-2."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..devices import pick_device, pick_dtype, share_cores
from ..errors import UserError
from ..files import write_parquet
from ..parallel import cores, parallel_map
from ..params.annotate import NameTag
from ..params.compute import Compute
from ..parsers import load_parser, parser_folder
from .nametag import count_entities
from .perplexity import LanguageModel

_CHUNK = 250  # sentences between saves
_MOST_WORKERS = 8  # each holds its own copy of the models


@dataclass(frozen=True)
class Chunk:
    language: str
    first: int
    sentences: pd.DataFrame  # `original` and `text`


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
class Reader:
    language_model: Path
    compute: Compute
    nametag: dict[str, NameTag]
    state: Path | None = None  # where finished chunks are kept

    def _read(self, chunk: Chunk) -> pd.DataFrame:
        model = _language_model(self.language_model, self.compute)
        tokens = model.tokenizer(chunk.sentences.text.tolist())["input_ids"]
        for line, ids in enumerate(tokens, chunk.first + 1):
            if len(ids) > model.limit:
                raise UserError(
                    f"line {line} has {len(ids)} GPT-2 tokens, and the model takes {model.limit}; "
                    "put one sentence on each line"
                )
        parser = _parser(chunk.language, parser_folder(chunk.language).absolute())
        originals = [" ".join(sentence.split()) for sentence in chunk.sentences.original]
        docs = list(parser.pipe(originals, batch_size=64))
        entities: list[Any] = [len(doc.ents) if parser.has_pipe("ner") else np.nan for doc in docs]
        if chunk.language in self.nametag:
            words = [[token.text for token in doc] for doc in docs]
            entities = count_entities(words, self.nametag[chunk.language])
        return chunk.sentences[["text"]].assign(
            tags=[" ".join(token.pos_ or "X" for token in doc) for doc in docs],
            depth=[tree_depth(doc) for doc in docs],
            entities=entities,
            tokens=[len(ids) for ids in tokens],
            perplexity=model.perplexities(tokens),
        )

    def _read_once(self, job: tuple[Chunk, int]) -> pd.DataFrame:
        chunk, workers = job
        share_cores(workers)
        if self.state is None:
            return self._read(chunk)
        path = self.state / f"{chunk.language}-{chunk.first}.parquet"
        if not path.exists():
            write_parquet(path, self._read(chunk))
        return pd.read_parquet(path)

    def read(self, sentences: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
        """By language, a row of readings for each sentence."""
        chunks = [
            Chunk(language, first, table.iloc[first : first + _CHUNK])
            for language, table in sentences.items()
            for first in range(0, len(table), _CHUNK)
        ]
        workers = min(_MOST_WORKERS, cores(), len(chunks))
        parts = parallel_map(self._read_once, [(chunk, workers) for chunk in chunks], workers)
        found: dict[str, list[pd.DataFrame]] = {language: [] for language in sentences}
        for chunk, part in zip(tqdm(chunks, "annotate", delay=2), parts, strict=True):
            found[chunk.language].append(part)
        return {name: pd.concat(tables, ignore_index=True) for name, tables in found.items()}
