"""Reading CoNLL-U into trees of syntactic words, with the file and line of any fault."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_line

from ...runtime.errors import UserError
from ...runtime.files import files_under
from ...text.formats import suffix
from ...text.lines import read_lines


@dataclass(frozen=True)
class Tree:
    origin: str
    words: list[str]
    upos: list[str]
    features: list[str]  # as CoNLL-U spells them: Case=Nom|Number=Sing
    heads: list[int]  # counted from 0, and -1 for a root
    relations: list[str]


def _tree(path: Path, lines: list[tuple[int, str]]) -> Tree:
    tree = Tree(f"{path}, line {lines[0][0]}", [], [], [], [], [])
    numbers: list[int] = []  # the line of each word
    for number, line in lines:
        place, columns = f"{path}, line {number}", line.split("\t")
        if len(columns) != len(DEFAULT_FIELDS):
            raise UserError(f"{place}: {len(columns)} tab-separated columns, not 10")
        try:
            # The reader also splits at two spaces, which a form may hold, so it is not shown one.
            token = parse_line("\t".join([columns[0], "_", "_", *columns[3:]]), DEFAULT_FIELDS)
        except ParseException as error:
            raise UserError(f"{place}: {error}") from None
        if isinstance(token["id"], tuple):  # a multiword range or an empty node: not in the tree
            continue
        if token["id"] != len(numbers) + 1:
            raise UserError(f"{place}: word {columns[0]} stands where {len(numbers) + 1} is due")
        if token["head"] is None:
            raise UserError(f"{place}: the word has no head")
        if columns[5] != "_" and not all("=" in part for part in columns[5].split("|")):
            raise UserError(f"{place}: the features {columns[5]!r} are not Name=Value pairs")
        numbers.append(number)
        tree.words.append(columns[1])
        tree.upos.append(token["upos"])
        tree.features.append(columns[5])
        tree.heads.append(token["head"] - 1)
        tree.relations.append(token["deprel"])
    if not numbers:
        raise UserError(f"{tree.origin}: the sentence has no words")
    for number, head in zip(numbers, tree.heads, strict=True):
        if not -1 <= head < len(numbers):
            raise UserError(f"{path}, line {number}: head {head + 1} is not in the sentence")
    rooted = {-1}
    for word, number in enumerate(numbers):
        walked = set()
        while word not in rooted:
            if word in walked:
                raise UserError(f"{path}, line {number}: the word's heads run in a circle")
            walked.add(word)
            word = tree.heads[word]
        rooted |= walked
    return tree


def read_treebank(path: Path) -> Iterator[tuple[str, Tree]]:
    """Each tree with its `sent_id` line, which is empty if it has none."""
    found = False
    for filled, group in itertools.groupby(enumerate(read_lines(path), 1), lambda p: bool(p[1])):
        lines = list(group)
        if filled and (words := [pair for pair in lines if not pair[1].startswith("#")]):
            found = True
            name = next((line for _, line in lines if re.match(r"#\s*sent_id", line)), "")
            yield name, _tree(path, words)
    if not found:
        raise UserError(f"{path} holds no sentences")


def is_conllu(path: Path) -> bool:
    return suffix(path) in (".conllu", ".conll")


def _files(path: Path) -> list[Path]:
    """A lone file is taken whatever its name. UD keeps working copies under not-to-release/."""
    if not path.is_dir():
        return [path]
    inside = files_under(path)
    released = [file for name, file in inside.items() if "not-to-release" not in Path(name).parts]
    found = released if len(inside) == 1 else list(filter(is_conllu, released))
    if not found:
        raise UserError(f"{path} holds no *.conllu file")
    return found


def read_treebanks(given: list[Path], dropped: Counter[str]) -> list[Tree]:
    """The trees of files and folders, each once. `dropped` counts the others by reason."""
    trees, seen = [], set()
    for name, tree in (pair for p in given for file in _files(p) for pair in read_treebank(file)):
        if 2 * sum(word.strip() in ("_", "") for word in tree.words) > len(tree.words):
            dropped["blank forms"] += 1
        elif (key := (name, *tree.words, *tree.features)) in seen:
            dropped["copy"] += 1
        else:
            seen.add(key)
            trees.append(tree)
    if dropped["blank forms"] > 9 * len(trees):
        raise UserError(
            f"{given[0]}: the word forms of {dropped['blank forms']:,} sentences are blank (_). "
            "Some treebanks are published without their text; their README says how to merge it in."
        )
    return trees
