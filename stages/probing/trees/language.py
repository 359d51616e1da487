"""One language's trees."""

import itertools
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd
from tqdm import tqdm

from ...records import storage
from ...records.probing import TreeCounts
from ...records.sentences import read_sentences
from .stanza_tagger import tag_with_stanza
from .taggers import parse, tag_with_spacy
from .treebank import read_treebanks

TABLE, COUNTS = "trees.parquet", "counts.json"


@dataclass(frozen=True)
class Parsed:
    """The training text's first sentences that are not too long, as the parser sees them."""

    language: str
    text: Path
    sentences: int
    most_words: int
    parser: Path

    def __call__(self, folder: Path) -> None:
        # A parser parts marks from words, so a sentence has no fewer words than its spaces show.
        rows = enumerate(read_sentences(self.text, "original"), 1)
        fitting = ((row, text) for row, text in rows if len(text.split()) <= self.most_words)
        sentences = dict(itertools.islice(fitting, self.sentences))
        trees = parse(self.language, self.parser, sentences, str(self.text))
        shown = tqdm(trees, f"parse {self.language}", len(sentences), delay=2)
        storage.write_table(folder / TABLE, pd.DataFrame(map(vars, shown)))
        storage.write(folder / COUNTS, TreeCounts(len(sentences), "parser-labelled"))


@dataclass(frozen=True)
class Gold:
    """A treebank, with a `tagged` column where a tagger can be held against its labels."""

    language: str
    treebank: Path
    tagger: Literal["stanza"] | Path | None  # a path is a parser's folder
    gpu: bool = field(compare=False)  # whether Stanza may use one

    def __call__(self, folder: Path) -> None:
        dropped: Counter[str] = Counter()
        table = pd.DataFrame(map(vars, read_treebanks([self.treebank], dropped)))
        if isinstance(self.tagger, Path):
            table["tagged"] = tag_with_spacy(self.language, self.tagger, table.words.tolist())
        elif self.tagger:
            table["tagged"] = tag_with_stanza(self.language, table.words.tolist(), self.gpu)
        storage.write_table(folder / TABLE, table)
        storage.write(folder / COUNTS, TreeCounts(len(table), "gold", dict(dropped)))
