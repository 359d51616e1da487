"""Probing examples, and the two kinds of task folder that hold them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..records import paths, storage
from ..runtime.errors import UserError
from ..runtime.files import files_under
from ..text.fields import tsv_cells
from ..text.lines import TextFile, tidy

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Example:
    words: tuple[str, ...]
    target: int
    label: str
    origin: str  # file and line, for messages
    heads: tuple[int, ...] | None = None  # the index of each word's head, -1 for a root
    relations: tuple[str, ...] | None = None


Task = dict[str, list[Example]]  # by part: the three splits, or else the folds


@dataclass(frozen=True)
class Round:
    """The parts of a task on which one probe is trained, stopped and tested."""

    train: tuple[str, ...]
    dev: str
    test: str


def rounds(parts: Iterable[str]) -> list[Round]:
    """Each fold is tested once, with the next as its dev split."""
    if "test" in (parts := list(parts)):
        return [Round(("train",), "dev", "test")]
    turns = (parts[at:] + parts[:at] for at in range(len(parts)))
    return [Round(tuple(train), dev, test) for test, dev, *train in turns]


def tested(task: Task) -> Task:
    return {each.test: task[each.test] for each in rounds(task)}


def base_relation(relation: str) -> str:
    """Without its subtype, so that nsubj:pass is a subject too."""
    return relation.partition(":")[0]


def _words(sentence: str, form: str, index: int) -> tuple[str, ...]:
    """A plain space parts words. An odd one is inside a word, unless the index disagrees."""
    inside = tuple(map(tidy, sentence.split(" ")))
    between = tuple(tidy(sentence).split(" "))
    return between if inside[index : index + 1] != (form,) == between[index : index + 1] else inside


def _read_tsv(path: Path) -> list[Example]:
    """The authors' format: sentence, target, its index from 0, label. No header and no quoting."""
    examples = []
    for number, line in enumerate(TextFile(path).raw_lines(), 1):
        if not tidy(line):
            continue
        origin, fields = f"{path}, line {number}", tsv_cells(line.rstrip())
        if len(fields) != 4:
            raise UserError(
                f"{origin}: {len(fields)} tab-separated fields, not 4 "
                "(sentence, target, index, label)"
            )
        form, index, label = (tidy(field).strip() for field in fields[1:])
        if not index.isdecimal():
            raise UserError(f"{origin}: the index {index!r} is not a whole number from 0")
        words = _words(fields[0].rstrip(" "), form, int(index))
        if words[int(index) : int(index) + 1] != (form,):
            found = repr(words[int(index)]) if int(index) < len(words) else "past the last word"
            raise UserError(f"{origin}: index {index} is {found}, not the target {form!r}")
        examples.append(Example(words, int(index), label, origin))
    if not examples:
        raise UserError(f"{path} holds no examples")
    return examples


def read_sets(folder: Path) -> dict[str, Task]:
    """The `tasks` stage's table: the task under "", and each agreement test under its name."""
    sets: dict[str, Task] = {}
    for row in storage.read_table(paths.task_table(folder)).to_dict("records"):
        tree = tuple(row["heads"].tolist()), tuple(row["relations"])
        example = Example(tuple(row["words"]), row["target"], row["label"], row["origin"], *tree)
        sets.setdefault(row.get("agreement", ""), {}).setdefault(row["split"], []).append(example)
    return sets


def read_task(folder: Path) -> Task:
    """From the `tasks` stage's table, which has trees, or from {train,dev,test}.tsv."""
    if (paths.task_table(folder)).exists():
        return read_sets(folder)[""]
    if missing := [split for split in SPLITS if not (folder / f"{split}.tsv").is_file()]:
        raise UserError(
            f"{folder} has no {missing[0]}.tsv. A task is a folder with train.tsv, dev.tsv and "
            f"test.tsv, or one of {paths.TASKS}, which `cipherlens run` makes."
        )
    task = {split: _read_tsv(folder / f"{split}.tsv") for split in SPLITS}
    labels = {example.label for example in task["train"]}
    spellings: dict[str, str] = {}
    for example in task["train"]:
        folded = unicodedata.normalize("NFKC", example.label).casefold().rstrip(".")
        if (first := spellings.setdefault(folded, example.label)) != example.label:
            raise UserError(
                f"{example.origin}: the label {example.label!r} is elsewhere spelled {first!r}"
            )
    if len(labels) < 2:
        raise UserError(f"{folder / 'train.tsv'} has one class only, {min(labels)}")
    for example in task["dev"] + task["test"]:
        if example.label not in labels:
            raise UserError(f"{example.origin}: the label {example.label!r} is not in train.tsv")
    return task


def tasks_under(folder: Path) -> dict[str, Path]:
    """The task folders at any depth below it, by their paths from it.

    One of the three splits marks a task, so that a task which lacks another is not passed over.
    """
    marks = {paths.task_table(Path()).name, *(f"{split}.tsv" for split in SPLITS)}
    found = (Path(name).parent for name, path in files_under(folder).items() if path.name in marks)
    return {name.as_posix(): folder / name for name in found if name.parts}


def seen_in_training(task: Task) -> tuple[int, int]:
    """How many test examples the other parts have too, and how many of their target forms."""
    examples = targets = 0
    for part, own in tested(task).items():
        others = [example for name in task if name != part for example in task[name]]
        whole = {(example.words, example.target) for example in others}
        forms = {example.words[example.target].casefold() for example in others}
        examples += sum((example.words, example.target) in whole for example in own)
        targets += sum(example.words[example.target].casefold() in forms for example in own)
    return examples, targets
