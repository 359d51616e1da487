"""What release 0.1.0 stored still serves."""

import shutil

import pandas as pd
import pytest

from stages.model.checkpoints import load_checkpoint
from stages.model.devices import pick_device, pick_dtype
from stages.model.greedy import decipher
from stages.params.compute import Compute
from stages.records.run import load
from tests.support.workspaces import ROOT, refusal, succeed


@pytest.fixture(scope="module")
def workspace(released, tmp_path_factory):
    """Laid out by that release, and then run by today's command."""
    folder = tmp_path_factory.mktemp("old") / "w"
    options = "--profile", "smoke", "--set", "languages=[de]", "cipher.names=[vigenere]"
    succeed("-m", "stages", "init", folder, *options, program="python", cwd=released)
    shutil.copytree(ROOT / "data", folder / "data")
    succeed("run", folder)
    return folder


def last_decipherments(workspace):
    table = pd.read_parquet(workspace / "work/decode/main-vigenere-de-39.parquet")
    return table.query("checkpoint == 3 and draw == 0")


def test_its_workspace_runs_and_deciphers(workspace):
    rows = last_decipherments(workspace)
    options = "decipher", "--cipher", "vigenere", "--language", "de"
    said = succeed(*options, stdin="\n".join(rows.ciphertext), cwd=workspace)
    assert said.splitlines() == rows.output.tolist()


def test_todays_code_reads_its_checkpoints(workspace):
    rows = last_decipherments(workspace)
    model = load_checkpoint(workspace / "work/train/main-vigenere-de-39/checkpoint-3")
    device = pick_device(Compute())
    model = model.for_decoding(device, pick_dtype(Compute(), device))
    assert decipher(model, rows.ciphertext.tolist(), 200) == rows.output.tolist()


def test_todays_code_reports_on_its_results_and_cannot_verify_them(workspace, tmp_path):
    succeed("report", workspace, "--out", tmp_path, cwd=tmp_path)
    assert "cipherlens 0.1.0" in (tmp_path / "report.html").read_text()
    assert "too little evidence" in refusal("verify", workspace)
    assert load(workspace).cells.cer.notna().all()
