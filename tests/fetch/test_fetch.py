import hashlib
from pathlib import Path

import pytest

from stages.fetch import addresses, receipts
from stages.fetch.sources import check_addresses, fetch_all
from stages.params.data import Debian, Local, Url
from stages.records import paths
from stages.runtime import locks
from stages.runtime.errors import UserError

TEXT = b"one line\n"
SHA256 = hashlib.sha256(TEXT).hexdigest()

pytestmark = pytest.mark.usefixtures("here", "no_waiting")


def left_behind():
    return sorted(
        path.as_posix() for path in Path().rglob("*") if path.is_file() and path != paths.DATA_LOCK
    )


def test_a_download_outlasts_an_error_and_a_cut_and_is_made_once(serve):
    replies = [(503, b""), (200, TEXT[:3], len(TEXT)), (200, TEXT)]
    source = Url("url", [serve(lambda *_: replies.pop(0)) + "/a.txt"], SHA256)
    for _ in range(2):
        fetch_all({"text/en": source})
    assert Path("data/text/en/a.txt").read_bytes() == TEXT
    assert receipts.intact("text/en", source)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((404, b""), "404"),
        ((500, b""), "500"),
        ((200, b"one", 9), "failed"),
        ((200, b"other"), "wrong hash"),
    ],
)
def test_a_failed_download_leaves_nothing(reply, message, serve):
    with pytest.raises(UserError, match=message):
        fetch_all({"text/en": Url("url", [serve(lambda *_: reply) + "/a.txt"], SHA256)})
    assert left_behind() == []


def test_an_unpinned_download_is_held_to_its_first_hash(serve):
    replies = [(200, TEXT), (200, b"changed upstream")]
    source = Url("url", [serve(lambda *_: replies.pop(0)) + "/a.txt"])
    fetch_all({"text/en": source})
    Path("data/text/en/a.txt").write_text("damaged")
    assert not receipts.intact("text/en", source)
    with pytest.raises(UserError, match=f"expected {SHA256}"):
        fetch_all({"text/en": source})


def test_a_local_file_is_taken_again_when_edited_and_kept_when_gone():
    own, source = Path("own.txt"), {"text/en": Local("local", ["own.txt"])}
    for content in ("first", "second"):
        own.write_text(content)
        fetch_all(source)
    own.unlink()
    fetch_all(source)
    assert Path("data/text/en/own.txt").read_text() == "second"


def test_without_apt_the_message_names_the_other_routes(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=r"no apt-get.*container.*--corpus"):
        fetch_all({"text/en": Debian("debian", {"fortunes": ["art"]})})


def test_a_file_put_into_data_is_set_aside_and_not_lost():
    Path("own.txt").write_text("source")
    source = {"text/en": Local("local", ["own.txt"])}
    fetch_all(source)
    Path("data/text/en/mine.txt").write_text("only copy")
    fetch_all(source)
    assert receipts.intact("text/en", source["text/en"])
    assert [path.read_text() for path in Path("work/replaced").rglob("mine.txt")] == ["only copy"]


def test_two_treebanks_that_each_have_a_readme_make_one_source():
    for name in ("first", "second"):
        Path(name).mkdir()
        Path(name, "README.md").write_text(name)
    fetch_all({"treebanks/cs": Local("local", ["first", "second/"])})
    for name in ("first", "second"):
        assert Path("data/treebanks/cs", name, "README.md").read_text() == name


def test_a_folder_that_holds_the_workspace_is_no_source():
    Path("own.txt").write_text("text")
    with pytest.raises(UserError, match="holds the workspace"):
        fetch_all({"text/en": Local("local", ["."])})


def test_nothing_is_fetched_while_a_stage_reads_the_data():
    Path("own.txt").write_text("first")
    fetch_all(source := {"text/en": Local("local", ["own.txt"])})
    with locks.shared(paths.DATA_LOCK):
        fetch_all(source)  # there is nothing to change
        Path("own.txt").write_text("second")
        with pytest.raises(UserError, match="another run is at work"):
            fetch_all(source)
    assert Path("data/text/en/own.txt").read_text() == "first"


def mirror_with(*names):
    for name in names:
        (path := Path("mirror/127.0.0.1", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(TEXT)
    addresses.remember_mirror(Path(), addresses.checked_mirror(Path("mirror")))


def test_a_mirror_serves_what_it_has_and_the_rest_is_downloaded(serve):
    asked = []
    site = serve(lambda path, _: asked.append(path) or (200, b"downloaded"))
    mirror_with("v1/a b/dev.tsv", "v1/a b/test.tsv", "v1/c/dev.tsv")
    wanted = {"text/en": Url("url", [site + "/v1/{a%20b,c}/{dev,test}.tsv"])}
    check_addresses(wanted)
    fetch_all(wanted)
    assert set(asked) == {"/v1/c/test.tsv"}
    assert {str(path): path.read_bytes() for path in Path("data/text/en").glob("*/*")} == {
        "data/text/en/a b/dev.tsv": TEXT,
        "data/text/en/a b/test.tsv": TEXT,
        "data/text/en/c/dev.tsv": TEXT,
        "data/text/en/c/test.tsv": b"downloaded",
    }
    assert len(list(Path("mirror").rglob("*.tsv"))) == 3
    assert "mirror" not in Path("data/receipts/text-en.json").read_text()


def test_a_mirror_is_held_to_the_same_hash(serve):
    mirror_with("a.txt")
    with pytest.raises(UserError, match="wrong hash"):
        fetch_all({"text/en": Url("url", [serve(lambda *_: (404, b"")) + "/a.txt"], "0" * 64)})


def test_no_address_leads_out_of_the_mirror_or_of_data(serve):
    Path("outside.txt").write_text("not the mirror's")
    mirror_with("a.txt")
    site = serve(lambda *_: (200, TEXT))
    fetch_all({"text/en": Url("url", [site + "/{%2e%2e/%2e%2e,b}/outside.txt"])})
    assert [path.read_bytes() for path in Path("data/text/en").rglob("*.txt")] == [TEXT] * 2


def test_a_mirror_that_is_no_folder_and_a_repeated_address_are_refused(serve):
    with pytest.raises(UserError, match="is not a folder"):
        addresses.checked_mirror(Path("mirror.tar.xz"))
    with pytest.raises(UserError, match=r"two addresses of one source are named a\.txt"):
        fetch_all({"text/en": Url("url", [serve(lambda *_: (200, TEXT)) + "/{a,a}.txt"])})
