"""Telling bare sentences from records, so that no id, key or escape is read as a word."""

import csv
import itertools
import json
import re
from pathlib import Path

from ..params.data import Format

DELIMITERS = ",;|"
NUMBERED = re.compile(r"\s*(\d{1,18})(?:\t|[.):]? )\s*([^\t]*)")
COLUMN_NAME = re.compile(r'"?[^\W\d][\w.-]*"?|')

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_BY_SUFFIX: dict[str, Format] = {".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".json": "jsonl"}


def suffix(path: Path | None) -> str:
    """That of the file inside, if it is compressed."""
    suffixes = [each.lower() for each in path.suffixes] if path else []
    return next((each for each in reversed(suffixes) if each not in _COMPRESSED), "")


def _most(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _is_json(line: str) -> bool:
    """A quotation on a line of its own is a JSON string too, unless it has an escape."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return line in ("[", "{") or line.startswith(('{"', '[{"'))
    return isinstance(value, dict | list) or (isinstance(value, str) and "\\" in line)


def _is_table(head: list[str], delimiter: str) -> bool:
    """In prose a space follows a comma, and the first clause has more than one word."""
    rows = [next(csv.reader([line], delimiter=delimiter)) for line in head]
    alike = [len(row) > 1 and len(row) == len(rows[0]) for row in rows]
    if len(rows) > 1 and _most(alike) and all(map(COLUMN_NAME.fullmatch, rows[0])):
        return True
    mark = re.escape(delimiter)
    keyed = re.compile(rf'"?[\w./:-]+"?{mark}(?!\d{{3}}\b)\S.*|.*\S{mark}"?[\w./:-]*[^\W_]"?')
    return len(rows) > 1 and _most([bool(keyed.fullmatch(line)) for line in head])


def is_numbered(head: list[str]) -> bool:
    """A number and a tab before each sentence, as in the Leipzig corpora, or a counted list."""
    matches = [match for line in head if (match := NUMBERED.fullmatch(line))]
    if not _most([bool(NUMBERED.fullmatch(line)) for line in head]):
        return False
    if _most(["\t" in match[0] for match in matches]):
        return _most([" " in match[2] for match in matches]) and len(matches) >= 0.98 * len(head)
    steps = [int(b[1]) - int(a[1]) for a, b in itertools.pairwise(matches)]
    return len(steps) > 1 and _most([step == 1 for step in steps])


def is_markup(head: list[str]) -> bool:
    return _most([bool(re.fullmatch(r"<[/?!\w].*>", line)) for line in head])


def recognise(path: Path | None, head: list[str], has_field: bool) -> Format:
    """From the file's name and its first lines that are not blank."""
    if _most(list(map(_is_json, head))) or head[:1] in (["["], ["{"]):
        return "jsonl"
    if _most(["\t" in line for line in head]):
        return "tsv"
    if suffix(path) in _BY_SUFFIX:
        return _BY_SUFFIX[suffix(path)]
    if has_field or any(_is_table(head, delimiter) for delimiter in DELIMITERS):
        return "csv"
    return "lines"
