import bz2
import gzip
import lzma
import unicodedata

import pytest
from backports import zstd

from stages.runtime.errors import UserError
from stages.text.lines import MAX_LINE_CHARACTERS, TextFile, read_lines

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
        ("a", b"ok\n" + CLEAN.encode("cp1250"), "line 2: not UTF-8 text.*save it as UTF-8"),
        ("a", CLEAN.encode("utf-16"), "save it as UTF-8"),
        ("a", b"a\0b\0", "not UTF-8 text"),
        ("a.gz", gzip.compress(CLEAN.encode())[:-9], "cut off or damaged"),
        ("a", b"ok\n" + b"x" * (MAX_LINE_CHARACTERS + 1), "line 2: over the limit"),
    ],
    ids=["cp1250", "utf-16", "binary", "cut gzip", "long line"],
)
def test_refusals(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        list(read_lines(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "library"),
    [("a.bz2", bz2), ("a.xz", lzma), ("a.zst", zstd), ("a.GZ", gzip), ("a", gzip)],
)
def test_compressed_files(name, library, tmp_path):
    (tmp_path / name).write_bytes(whole := library.compress(CLEAN.encode()))
    assert list(read_lines(tmp_path / name)) == CLEAN.splitlines()
    (tmp_path / name).write_bytes(whole[:-6])
    with pytest.raises(UserError, match="cut off or damaged"):
        list(read_lines(tmp_path / name))


def tolerantly(path, lines):
    path.write_bytes(b"\n".join(lines))
    file = TextFile(path, tolerant=True)
    found = [line.strip() for line in file.raw_lines()]
    file.settle()
    return found, file.skipped


@pytest.mark.parametrize("bad", [b"caf\xe9", b"a\0b", b"x" * 3 * MAX_LINE_CHARACTERS], ids=len)
def test_one_bad_line_of_a_crawl_is_counted_and_skipped(bad, tmp_path):
    assert tolerantly(tmp_path / "a", [bad, *[b"good"] * 999]) == (["", *["good"] * 999], 1)


def test_english_in_a_wrong_encoding_is_refused_though_few_lines_show_it(tmp_path):
    with pytest.raises(UserError, match=r"line 1000: not UTF-8.*\(8 of 8,000 lines"):
        tolerantly(tmp_path / "a", [*[b"plain"] * 999, b"caf\xe9"] * 8)
