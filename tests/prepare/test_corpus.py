import gzip
import textwrap
from collections import Counter

import pytest

from stages.prepare.corpus import Corpus

SENTENCES = [
    "Mr. Li had a _very_ long day, and he knew it.",
    "Was the sign % in J. Doe's table?",
    'She said "no."',
    "That was in 1984.",
    "They left... for good.",
]


def read(path, content, **options):
    path.write_bytes(gzip.compress(content.encode()) if path.suffix == ".gz" else content.encode())
    return list(Corpus(path.parent, **options).sentences(dropped := Counter())), +dropped


@pytest.mark.parametrize("width", [1, 20, 45, 999])
@pytest.mark.parametrize("name", ["a.prose", "a.prose.gz"])
def test_running_text_gives_every_sentence_however_it_is_wrapped(width, name, tmp_path):
    wrapped = textwrap.fill(" ".join(SENTENCES), width, break_long_words=False)
    assert read(tmp_path / name, f"A title\n\n{wrapped}") == (["A title", *SENTENCES], {})


def test_running_text_with_no_paragraphs_loses_nothing(tmp_path):
    assert read(tmp_path / "a.prose", "\n".join(SENTENCES * 5000))[0] == SENTENCES * 5000


def test_fortunes_lose_attributions_and_code_and_count_them(tmp_path):
    text = "One went\nhome. Two stayed.\n\t-- Anon,\n\t   1900\n%\nx = 1;\n%\nLast!"
    assert read(tmp_path / "a", text, format={"*": "fortune"}) == (
        ["One went home.", "Two stayed.", "Last!"],
        {"attribution": 1, "not prose": 1},
    )


def test_a_bad_record_is_counted_and_a_desktops_litter_is_not_read(tmp_path):
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    records = '{"text": "One."}\n' * 300 + '{"text": "cut of'
    assert read(tmp_path / "a.jsonl", records, field="text") == (["One."] * 300, {"unreadable": 1})
