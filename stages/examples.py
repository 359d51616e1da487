"""Probing examples, and the two kinds of task folder that hold them."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from .errors import UserError
from .lines import read_lines

SPLITS = ("train", "dev", "test")
TABLE = "examples.parquet"


@dataclass(frozen=True)
class Example:
    words: tuple[str, ...]
    target: int
    label: str
    origin: str  # file and line, for messages
    heads: tuple[int, ...] | None = None  # the index of each word's head, -1 for a root
    relations: tuple[str, ...] | None = None


Task = dict[str, list[Example]]  # by split


def _read_tsv(path: Path) -> list[Example]:
    """The authors' format: sentence, target, its index from 0, label. No header and no quoting."""
    examples = []
    for number, line in enumerate(read_lines(path), 1):
        if not line:
            continue
        origin, fields = f"{path}, line {number}", line.split("\t")
        if len(fields) != 4:
            raise UserError(
                f"{origin}: {len(fields)} tab-separated fields, not 4 "
                "(sentence, target, index, label)"
            )
        words = tuple(fields[0].split(" "))
        form, index, label = (field.strip() for field in fields[1:])
        if not index.isdecimal():
            raise UserError(f"{origin}: the index {index!r} is not a whole number from 0")
        if words[int(index) : int(index) + 1] != (form,):
            found = repr(words[int(index)]) if int(index) < len(words) else "past the last word"
            raise UserError(f"{origin}: index {index} is {found}, not the target {form!r}")
        examples.append(Example(words, int(index), label, origin))
    if not examples:
        raise UserError(f"{path} holds no examples")
    return examples


def _read_table(path: Path) -> Task:
    task: Task = {split: [] for split in SPLITS}
    for row in pd.read_parquet(path, use_threads=False).to_dict("records"):
        tree = tuple(row["heads"].tolist()), tuple(row["relations"])
        example = Example(tuple(row["words"]), row["target"], row["label"], row["origin"], *tree)
        task[row["split"]].append(example)
    return task


def read_task(folder: Path) -> Task:
    """From the `tasks` stage's table, which has trees, or from {train,dev,test}.tsv."""
    if (folder / TABLE).exists():
        return _read_table(folder / TABLE)
    task = {split: _read_tsv(folder / f"{split}.tsv") for split in SPLITS}
    labels = {example.label for example in task["train"]}
    if len(labels) < 2:
        raise UserError(f"{folder / 'train.tsv'} has one class only, {min(labels)}")
    for example in task["dev"] + task["test"]:
        if example.label not in labels:
            raise UserError(f"{example.origin}: the label {example.label!r} is not in train.tsv")
    return task
