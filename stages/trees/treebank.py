"""Reading CoNLL-U into trees of syntactic words, with the file and line of any fault."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_line

from ..errors import UserError
from ..lines import read_lines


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


def read_treebank(path: Path) -> Iterator[Tree]:
    numbered = (pair for pair in enumerate(read_lines(path), 1) if not pair[1].startswith("#"))
    found = False
    for filled, lines in itertools.groupby(numbered, key=lambda pair: bool(pair[1])):
        if filled:
            found = True
            yield _tree(path, list(lines))
    if not found:
        raise UserError(f"{path} holds no sentences")
