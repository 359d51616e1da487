"""The text of each line of a file, or of one field of each record: JSON Lines, CSV or TSV."""

import csv
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from functools import reduce

from ..params.data import Format
from ..runtime.errors import UserError
from . import formats
from .lines import UNDECODED, TextFile, tidy

Field = str | int  # a name, or a column from 1
Numbered = Iterator[tuple[int, str]]  # each text with the number of its line

_HEAD = 200  # lines that show a file's format
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_AS_THEY_ARE = (
    "If each line is a bare sentence, give `--format lines` or the source `format: lines`."
)


class NeedsField(UserError):
    def __init__(self, file: TextFile, what: str, choices: Iterable[object]) -> None:
        super().__init__(
            f"{file.name} holds {what}, not bare sentences. Name the field that has the text with "
            "`--field`, or with `field:` in its source in params.yaml: "
            f"{', '.join(map(str, choices))}. {_AS_THEY_ARE}"
        )


def _plain(text: str) -> str:
    return " ".join(tidy(text).split())


def _json(file: TextFile, lines: Numbered, field: Field | None) -> Numbered:
    """A name with dots, such as translation.en, reaches into a nested record."""
    for number, line in lines:
        try:
            value = json.loads(line) if line.strip() else ""
        except (ValueError, RecursionError):
            file.fault(
                "not a whole JSON record; save the file as JSON Lines, one to a line", number
            )
            continue
        if isinstance(value, dict | list):
            record = value if isinstance(value, dict) else dict(enumerate(value, 1))
            if field is None:
                raise NeedsField(file, "JSON records", itertools.islice(record, 20))
            try:
                parts = [field] if field in record else str(field).split(".")
                value = reduce(lambda inner, part: inner[part], parts, record)
            except (KeyError, TypeError):
                fields = ", ".join(map(str, itertools.islice(record, 20)))
                file.fault(f"the record has no field {field!r}, only {fields}", number)
                continue
        if value is not None and (not isinstance(value, str) or UNDECODED.search(value)):
            file.fault(f"{str(value)[:40]!a} is not text", number)
        else:
            yield number, _plain(value or "")


def tsv_cells(line: str) -> list[str]:
    """Corpora do not quote a sentence, which may itself be a quotation.

    A spreadsheet quotes all cells, or those that have a quotation mark, which it then doubles.
    """
    cells = line.rstrip("\n").split("\t")
    quoted = [bool(_QUOTED.fullmatch(cell)) for cell in cells]
    return [
        cell[1:-1].replace('""', '"') if own and (all(quoted) or '""' in cell[1:-1]) else cell
        for cell, own in zip(cells, quoted, strict=True)
    ]


def _rows(file: TextFile, lines: Numbered, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "\t":
        yield from ((number, tsv_cells(line)) for number, line in lines)
        return
    reader = csv.reader((line for _, line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any("\n" in cell and cell.endswith("\n") for cell in row[-1:]):
                raise csv.Error("a quotation mark is never closed")
            yield reader.line_num, row
    except csv.Error as error:
        raise UserError(f"{file.name}, line {reader.line_num}: not CSV: {error}") from None


def _table(file: TextFile, lines: Numbered, delimiter: str, field: Field | None) -> Numbered:
    """A field's name must stand in a header. With a column's number there must be none."""
    rows = _rows(file, lines, delimiter)
    start = list(itertools.islice(((n, row) for n, row in rows if "".join(row).strip()), 2))
    if not start:
        return
    names = [_plain(cell) for cell in start[0][1]]
    headed = all(map(formats.COLUMN_NAME.fullmatch, names)) and len(start) > 1
    if field is None:
        choices = filter(None, names) if headed else [f"a column from 1 to {len(names)}"]
        raise NeedsField(file, "a table", choices)
    if isinstance(field, str):
        if (folded := [name.casefold() for name in names]).count(field.casefold()) != 1:
            raise UserError(
                f"{file.name}, line {start[0][0]}: no header with one column {field!r}, but "
                f"{delimiter.join(names)[:80]!r}. Without a header, name the column by its number."
            )
        column, start = folded.index(field.casefold()), start[1:]
    elif not 1 <= field <= len(names):
        raise UserError(f"{file.name} has the columns 1 to {len(names)}, and no column {field}")
    elif headed and " " in "".join(start[1][1][field - 1 : field]).strip():
        raise UserError(f"{file.name} has a header, so name the field: {names[field - 1]}")
    else:
        column = field - 1
    for number, row in itertools.chain(start, rows):
        if not "".join(row).strip() or (isinstance(field, str) and row == names):
            yield number, ""
        elif len(row) <= column or "".join(row[len(names) :]).strip():
            file.fault(f"{len(row)} columns, where the first row has {len(names)}", number)
        else:
            yield number, _plain(row[column])


def _after_numbers(file: TextFile, lines: Numbered) -> Numbered:
    for number, line in lines:
        match = formats.NUMBERED.fullmatch(line := tidy(line))
        if match or not line or line.isdecimal():
            yield number, match[2] if match else ""
        else:
            file.fault("not a number and a sentence, as the first lines are", number)


def texts(file: TextFile, format: Format | None = None, field: Field | None = None) -> Numbered:
    """Each line or record tidied, empty ones too. Without a format, the file's looks decide."""
    lines: Numbered = enumerate(file.raw_lines(), 1)
    start = list(itertools.islice(lines, _HEAD))
    head = [text for _, line in start if (text := tidy(line).lstrip())]
    lines = itertools.chain(start, lines)
    if format is None:
        if field is None and formats.is_numbered(head):
            return _after_numbers(file, lines)
        if formats.is_markup(head):
            raise UserError(f"{file.name} is XML or HTML; take the text out first. {_AS_THEY_ARE}")
        format = formats.recognise(file.path, head, field is not None)
    if format == "jsonl":
        return _json(file, lines, field)
    if format in ("csv", "tsv"):
        delimiter = max(formats.DELIMITERS, key="".join(head[:1]).count)
        return _table(file, lines, "\t" if format == "tsv" else delimiter, field)
    return ((number, tidy(line)) for number, line in lines)
