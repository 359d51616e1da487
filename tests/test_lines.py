import gzip
import unicodedata

import pytest

from stages.runtime.errors import UserError
from stages.runtime.files import atomic
from stages.text.lines import MAX_LINE_CHARACTERS, read_lines

CLEAN = 'Žluť "a" it\'s\n\nsecond line\n'

SAVED = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "no last newline": CLEAN[:-1],
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "curly": CLEAN.replace('"a"', "“a”").replace("'", "’"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form, tmp_path):
    (tmp_path / "a.txt").write_bytes(SAVED[form].encode())
    (tmp_path / "a.gz").write_bytes(gzip.compress(SAVED[form].encode()))
    assert (
        list(read_lines(tmp_path / "a.txt"))
        == list(read_lines(tmp_path / "a.gz"))
        == CLEAN.splitlines()
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a", CLEAN.encode("cp1250"), "save it as UTF-8"),
        ("a", CLEAN.encode("utf-16"), "save it as UTF-8"),
        ("a", b"a\0b\0", "not UTF-8 text"),
        ("a.gz", gzip.compress(CLEAN.encode())[:-9], "not a whole gzip file"),
        ("a", b"ok\n" + b"x" * (MAX_LINE_CHARACTERS + 1), "line 2: over the limit"),
    ],
    ids=["cp1250", "utf-16", "binary", "cut gzip", "long line"],
)
def test_refusals(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        list(read_lines(tmp_path / name))


def test_a_failed_write_keeps_the_old_file_and_leaves_no_other(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "a") as scratch:
        scratch.write_text("new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}
