"""A unit's code fingerprint moves with all that the unit can run, and with nothing else."""

import shutil
import subprocess
import sys

import pytest

from stages.runtime.sources import Sources
from tests.support.texts import ATBASH
from tests.support.workspaces import ROOT

TRAINER = "stages.decipherment.train.loop", "Trainer", {"CIPHERS": ["vigenere"]}


@pytest.mark.parametrize(
    ("path", "old", "new", "moves"),
    [
        ("ciphers.py", "import zlib\n", "import zlib  # a comment\r\n\n", False),
        ("ciphers.py", "Spaces stay, and", "Blanks stay, and", False),
        ("ciphers.py", "\n\ndef cipher_named", f"{ATBASH}\n\ndef cipher_named", False),
        ("ciphers.py", "constant_values=SPACE", "constant_values=0", False),
        ("ciphers.py", "batch.codes + shift", "batch.codes - shift", True),
        ("ciphers.py", "< params.noise", "<= params.noise", True),
        ("records/paths.py", "\nPINS =", '\nNEW = WORK / "new"\nPINS =', False),
        ("runtime/errors.py", "interrupted", "stopped", False),
        ("model/greedy.py", "_CACHE_GROWTH = 25", "_CACHE_GROWTH = 5", False),
        ("model/network.py", "ASCII_IDS = 128", "ASCII_IDS = 256", True),
        ("model/network.py", "\nASCII_IDS =", "\n_ = torch.manual_seed(1)\nASCII_IDS =", True),
        ("model/__init__.py", '"""\n', '"""\nX = 1\n', True),
        ("decipherment/train/optimisers.py", "range(5)", "range(4)", True),
    ],
)
def test_what_retrains_vigenere(path, old, new, moves, tmp_path):
    path = shutil.copytree(ROOT / "stages", tmp_path / "stages") / path
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new), newline="")
    assert (Sources(tmp_path).reached(*TRAINER) != Sources().reached(*TRAINER)) == moves


def test_a_unit_depends_on_the_packages_that_it_computes_with():
    versions = Sources().versions(TRAINER[0])
    assert {"torch", "numpy", "py-enigma"} <= versions.keys()
    assert not {"spacy", "xgboost-cpu", "tqdm"} & versions.keys()


def test_the_installed_package_has_the_fingerprints_of_a_workspace(tmp_path):
    shutil.copytree(ROOT / "stages", tmp_path / "cipherlens")
    module, *rest = TRAINER
    installed = module.replace("stages", "cipherlens")
    script = (
        "from cipherlens.runtime.sources import AT_START as own;"
        f"print(own.root, own.reached({installed!r}, *{rest}), own.versions({installed!r}))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said == f"{tmp_path} {Sources().reached(*TRAINER)} {Sources().versions(module)}\n"
