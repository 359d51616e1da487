import csv
import io
import json
import re

import pytest

from stages.runtime.errors import UserError
from stages.text.fields import texts
from stages.text.lines import TextFile
from tests.support.texts import real_sentences

BARE = ['"Über uns", sagte er; dann ging er.', "Yes, 1,000 came.", "null is a word", "A b\\c."]


def table(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def read(folder, name, content, **options):
    (folder / name).write_text(content, newline="")
    return [text for _, text in texts(TextFile(folder / name), **options) if text]


WITH_IDS = [["id", "text"], *enumerate(BARE)]
RECORDS = {
    "JSON Lines": ("".join(json.dumps({"id": 1, "text": s}) + "\n" for s in BARE), "text"),
    "nested": ("".join(json.dumps({"pair": {"de": s}}) + "\n" for s in BARE), "pair.de"),
    "CSV": (table(WITH_IDS), "text"),
    "CSV from Excel": ("\ufeff" + table([*WITH_IDS, ["", ""]], delimiter=";"), "Text"),
    "CSV, all quoted": (table(WITH_IDS, quoting=csv.QUOTE_ALL), "text"),
    "CSV, id last": (table([s, f"s{at}"] for at, s in enumerate(BARE)), 1),
    "CSV, no header": (table(WITH_IDS[1:]), 2),
    "CSV, line breaks": (table([k, str(s).replace(" ", "\n", 1)] for k, s in WITH_IDS), "text"),
    "TSV from Excel": (table(WITH_IDS, delimiter="\t"), "text"),
    "TSV, languages": ("".join(f"{at}\tdeu\t{s}\n" for at, s in enumerate(BARE)), 3),
    "TSV, codes": ("".join(f"de\t{s}\n" for s in BARE), 2),
}


@pytest.mark.parametrize("form", RECORDS)
def test_records_give_the_bare_sentences_through_a_field_and_else_a_message(form, tmp_path):
    content, field = RECORDS[form]
    assert read(tmp_path, "a.txt", content, field=field) == BARE
    with pytest.raises(UserError, match="Name the field that has the text with `--field`"):
        read(tmp_path, "a.txt", content)


@pytest.mark.parametrize("mark", ["\t", ". ", ") "])
def test_numbers_before_the_sentences_are_not_words(mark, tmp_path):
    assert read(tmp_path, "a", "".join(f"{n}{mark}{s}\n" for n, s in enumerate(BARE, 17))) == BARE


@pytest.mark.parametrize("language", ["en", "de", "cs"])
def test_no_few_sentences_of_real_text_are_taken_for_records(language, tmp_path):
    sentences = [s for s in real_sentences(language, 6500) if not re.match(r"\d+\. ", s)]
    for size in (1, 3, 30):
        for start in range(0, 6000, 30):
            lines = sentences[start : start + size]
            assert read(tmp_path, "a.txt", "\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("content", "field", "message"),
    [
        ('{"a": "x"}\n', "text", "line 1: the record has no field 'text', only a"),
        ('{"text": "x"}\n{"text": 5}\n', "text", "line 2: '5' is not text"),
        ('[\n {"text": "x"}\n]\n', "text", "save the file as JSON Lines"),
        ("id,text\n1,one, two\n", "text", "line 2: 3 columns, where the first row has 2"),
        ('id,text\n1,"open\n2,on\n', "text", "never closed"),
        ("id,text\n1,one two\n", "body", "no header with one column 'body'"),
        ("id,text\n1,one two\n", 2, "has a header, so name the field: text"),
        ('<seg id="1">One.</seg>\n', None, "XML or HTML"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(content, field, message, tmp_path):
    with pytest.raises(UserError, match=message):
        read(tmp_path, "a.txt", content, field=field)


def test_lines_are_taken_as_they_are_when_the_format_says_so(tmp_path):
    assert read(tmp_path, "a.csv", "a,b\nc,d\n", format="lines") == ["a,b", "c,d"]
