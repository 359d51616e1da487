import shutil

import pytest

from claims.freshness import stale_stages
from stages.runtime.graph import stages
from tests.support.workspaces import ROOT, append, call, change_params, clone_of

RECORDED = set(stages(ROOT)) - {"check", "report"}


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def clone(smoke, tmp_path):
    return clone_of(smoke, tmp_path)


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda w: append(w / "stages/decipherment/train/loop.py", "# a comment\n"), set()),
        (lambda w: append(w / "stages/decipherment/train/loop.py", "X = 1\n"), {"train"}),
        (lambda w: append(w / "stages/runtime/errors.py", "X = 1\n"), set()),
        (lambda w: append(w / "claims/cipher.py", "X = 1\n"), {"claims"}),
        (lambda w: replace(w / "claims/published/cipher.yaml", "0.76", "0.77"), {"claims"}),
        (lambda w: change_params(w, {"launch": {"devices": 2}}), set()),
        (
            lambda w: change_params(w, {"cipher": {"noise": 0.1}}),
            {"train", "decode", "classical", "inspect", "claims"},
        ),
        (lambda w: append(w / "results/cer.csv", "1,0,a\n"), {"decode"}),
        (lambda w: (w / "results/evidence/probes.parquet").unlink(), {"probe", "contrasts"}),
        (lambda w: append(w / "constraints.txt", "# a comment\n"), set()),
        (lambda w: replace(w / "constraints.txt", "numpy==", "numpy==1"), RECORDED),
        (
            lambda w: replace(w / "data.dvc", "md5: ", "md5: 0"),
            {"prepare", "annotate", "train", "trees", "tasks", "probe"},
        ),
        (lambda w: (w / "dvc.lock").unlink(), RECORDED),
    ],
)
def test_what_a_change_makes_stale(change, stale, clone):
    change(clone)
    assert set(stale_stages(clone)) == stale


def test_code_in_any_init_file_makes_results_stale(clone):
    for path in clone.rglob("__init__.py"):
        original = path.read_text()
        append(path, "X = 1\n")
        assert stale_stages(clone), path
        path.write_text(original)


def test_the_committed_results_pass_however_they_were_unpacked(tmp_path):
    """With CRLF, no git, a Mac's litter, other prose, and a number spelled in another way."""
    clone = clone_of(ROOT, tmp_path)
    replace(clone / "params.yaml", "rate: 0.001,", "rate: 1e-3,")
    append(clone / "report/chapters/limits.md", "One more limit.\n")
    for path in list(clone.rglob("*")):
        if path.is_dir():
            (path / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
        elif b"\0" not in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\n", b"\r\n"))
    done = call("claims", program="pytest", cwd=clone)
    assert done.returncode == 0 and "were made with" not in done.stdout, done.stdout
    shutil.rmtree(clone / "results")
    assert call("claims/test_findings.py", program="pytest", cwd=clone).returncode == 1
