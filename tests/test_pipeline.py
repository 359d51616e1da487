"""The DVC graph, in the smoke profile."""

import json
import os
import signal
import subprocess
import time

import pandas as pd
import pytest
import yaml

from claims.freshness import stale_stages
from stages.runtime.files import read_json
from stages.runtime.units import state_folder

from .workspaces import (
    BIN,
    ENVIRONMENT,
    ROOT,
    call,
    change_params,
    copy_of,
    dvc,
    new_workspace,
    refusal,
    succeed,
)


def results(folder):
    return {path.name: path.read_bytes() for path in (folder / "results").iterdir()}


def test_the_graph_runs_judges_nothing_and_then_reruns_nothing(smoke):
    judged = read_json(smoke / "results/claims.json")
    assert (judged["profile"], {claim["verdict"] for claim in judged["claims"]}) == (
        "smoke",
        {"inconclusive"},
    )
    assert len(read_json(smoke / "results/analyse.json")["cells"]) == 6 * 3 + 6
    assert read_json(smoke / "results/contrasts.json")["tasks"] == ["de-NOUN-Number"]
    assert "Running stage" not in succeed("run", smoke)
    assert "20 skipped" in succeed("claims", program="pytest", cwd=smoke)


def test_all_checkpoints_and_the_classical_solver_see_the_same_ciphertexts(smoke):
    model = pd.read_parquet(smoke / "work/decode/main-vigenere-de-39.parquet")
    classical = pd.read_parquet(smoke / "work/classical/vigenere-de.parquet")
    assert set(
        pd.concat([model, classical]).groupby(["draw", "sentence"]).ciphertext.nunique()
    ) == {1}
    assert model.ciphertext.nunique() == 2 * 24


def append(path):
    path.write_text(path.read_text() + "\n# changed\n")


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda w: append(w / "report/cipher_figures.py"), {"report"}),
        (lambda w: append(w / "stages/train/loop.py"), {"train"}),
        (
            lambda w: change_params(w, {"cipher": {"noise": 0.1}}),
            {"train", "decode", "classical", "claims", "report"},
        ),
        (lambda w: append(w / "results/cer.csv"), {"decode"}),
    ],
    ids=["plot", "code", "noise", "edited result"],
)
def test_dvc_and_the_claims_agree_on_what_a_change_makes_stale(change, stale, smoke, tmp_path):
    workspace = copy_of(smoke, tmp_path)
    change(workspace)
    assert (
        set(json.loads(dvc(workspace, "status", "--json"))) - {"check"}
        == set(stale_stages(workspace))
        == stale
    )
    done = call("claims", program="pytest", cwd=workspace)
    assert done.returncode and all(f"{stage}: " in done.stdout for stage in stale)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda w: change_params(w, {"analyse": {"fold": 3}}), "unknown param analyse.fold"),
        (
            lambda w: append(w / "data/text/en/fortunes-art.prose"),
            "data/text/en is missing, changed",
        ),
    ],
)
def test_plain_dvc_repro_stops_before_any_work(change, message, smoke, tmp_path):
    change(workspace := copy_of(smoke, tmp_path))
    done = call("repro", program="dvc", cwd=workspace)
    assert done.returncode and message in done.stderr and done.stdout.count("Running stage") == 1


def test_saved_progress_belongs_to_its_params_data_and_code(smoke, tmp_path, monkeypatch):
    monkeypatch.chdir(workspace := copy_of(smoke, tmp_path))
    folders = [state_folder("train")]
    change_params(workspace, {"launch": {"save_seconds": 1}, "analyse": {"trees": 1}})
    assert state_folder("train") == folders[0]
    for change in (
        lambda: change_params(workspace, {"cipher": {"noise": 0.1}}),
        lambda: append(workspace / "stages/ciphers.py"),
        lambda: (workspace / "work/prepare/en/dev.parquet").unlink(),
    ):
        change()
        folders.append(state_folder("train"))
    assert len(set(folders)) == 4


@pytest.mark.parametrize("stage", ["train", "analyse", "report"])
def test_ctrl_c_during_a_stages_imports_ends_in_one_message(stage, tmp_path):
    command = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"][stage]["cmd"]
    program, *arguments = command.split()
    for package in ("stages", "claims", "report"):
        (tmp_path / package).symlink_to(ROOT / package)
    (tmp_path / "pandas.py").write_text("raise KeyboardInterrupt")
    assert refusal(*arguments, program=program, cwd=tmp_path) == "cipherlens: interrupted\n"


def test_a_run_stopped_in_every_long_stage_ends_as_an_unbroken_one(smoke, tmp_path):
    workspace, log = new_workspace(tmp_path / "w", "--profile", "smoke"), tmp_path / "log"
    stops = {
        "annotate/*/*.parquet": signal.SIGINT,
        "train/*/*.pt": signal.SIGKILL,
        "decode/*/*.parquet": signal.SIGINT,
        "probe/*/*.parquet": signal.SIGKILL,
    }
    while stops:
        with log.open("a") as output:
            run = subprocess.Popen(
                [BIN / "dvc", "repro"],
                cwd=workspace,
                env=ENVIRONMENT,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        while not (
            reached := [name for name in stops if any(workspace.glob(f"work/.resume/{name}"))]
        ):
            assert run.poll() is None, log.read_text()
            time.sleep(0.01)
        os.killpg(run.pid, stops.pop(reached[0]))
        assert run.wait() != 0
    said = succeed("run", workspace) + log.read_text()
    assert "resumes after step" in said and "Traceback" not in said
    assert results(workspace) == results(smoke)


def test_experiments_metrics_plots_and_a_remote(smoke, tmp_path):
    workspace = copy_of(smoke, tmp_path)
    for key, value in (("user.name", "test"), ("user.email", "test@example.org")):
        subprocess.run(["git", "config", key, value], cwd=workspace, check=True)
    ran = dvc(workspace, "exp", "run", "claims", "--name", "judged", "-S", "claims.judge=true")
    assert ran.count("Running stage") == 2  # check and claims
    assert "judged" in dvc(workspace, "exp", "show", "--csv")
    assert "worst Vigenere CER" in dvc(workspace, "metrics", "show")
    assert "main-enigma-cs-39" in dvc(workspace, "plots", "show", "--json")

    dvc(workspace, "remote", "add", "--default", "store", tmp_path / "store")
    dvc(workspace, "push")
    subprocess.run(["rm", "-rf", "work", "data", ".dvc/cache"], cwd=workspace, check=True)
    dvc(workspace, "pull")
    path = "work/train/main-enigma-cs-39/checkpoint-3/model.safetensors"
    assert (workspace / path).read_bytes() == (smoke / path).read_bytes()
